// The busiest methods, the instruction mix and the allocation sites.
const INSTRUCTION_KINDS = {
  load: "Reads memory", store: "Writes memory", branch: "Jumps or returns", call: "Calls", float: "Uses a floating-point register",
  guard: "Checks a guess", spill: "Moves a value between a register and the stack",
  box: "Converts between a Ruby number and a machine number", barrier: "Tells the collector of a store",
  nop: "Pads the start of a loop",
};

function drawMethods() {
  if (!data.functions.length) return fill("methods", empty("There are no samples."));
  const most = sum(data.functions[0][3]);
  const cells = ([name, file, line, times]) => [
    files.has(file) ? make("a", { href: "#source", title: texts[name], onclick: () => showSource(file, line) }, texts[name])
                    : make("span", { title: texts[name] }, texts[name]),
    bar(TIERS.map((tier, i) => [tier, times[i]]), most), percent(sum(times)),
  ];
  fill("methods", make("p.lead", "By the time spent in each one itself."),
       make("div.card", table([["Method"], ["", "120px"], ["Self", "68px", true]], data.functions, cells, 9)));
}

function drawInstructions() {
  const all = data.mix.all?.[0];
  if (run.throughC) return fill("instructions", empty("It is not known for code that the C compiler made."));
  if (!all) return fill("instructions", empty("No compiled code was seen to run."));
  const cells = kind => {
    const [amount, busiest] = data.mix[kind] ?? [0];
    return [make("span", { title: INSTRUCTION_KINDS[kind] }, kind), track([["compiled", amount]], all),
            make("span", { title: run.exact ? number(amount) : duration(amount) }, percent(amount, all)),
            busiest && placeLink(busiest[0], baseName)];
  };
  const lead = run.exact ? `Exact shares of the ${number(all)} instructions that compiled code ran.`
                         : "Sampled: the instruction at which compiled code was stopped.";
  fill("instructions", make("p.lead", { title: "An instruction may be of several kinds, or of none." }, lead),
       make("div.card", table([["Kind", "84px"], ["", "130px"], ["Share", "68px", true], ["Most at"]],
                              Object.keys(INSTRUCTION_KINDS), cells)));
}

function drawAllocation() {
  const { bytes, samples, sites } = data.allocations;
  if (!sites.length) return fill("allocation", empty("Too little was allocated to be sampled."));
  const cells = ([place, amount, count, classes]) => [
    placeLink(place, baseName), make("code", highlighted((place && files.get(place[0]).source[place[1]] || "").trim())),
    make("span", { title: classes.join(", ") }, classes.join(", ")), run.exact ? number(count) : scaled(count, ["", "k", "M", "G"]),
    size(amount), bar([["collector", amount]], sites[0][1]), percent(amount, bytes),
  ];
  const lead = run.exact ? "Exact counts." : `Estimated from ${counted(samples, "sampled allocation")}.`;
  fill("allocation", make("p.lead", lead, " What the JIT optimised away is not allocated at all."),
       make("div.card", table([["Line", "17%"], ["Source"], ["What", "17%"], ["Count", "9%", true], ["Bytes", "8%", true],
                               ["", "9%"], ["Share", "6%", true]], sites, cells)));
}
