// The top of the page: the run in figures, what to bear in mind, and the findings.
const FEW_SAMPLES = 100, MUCH_WAITING = 0.2;
const PARTS = {
  compiled: ["compiled", "in compiled code"], callee: ["inlined", "in the methods it calls"],
  interpreted: ["interpreted", "interpreted"], c: ["c", "in C"], collector: ["collector", "in the collector"],
  jit: ["jit", "compiling"],
};

function drawSummary() {
  document.title = `${run.title} · Rutile report`;
  const facts = [
    `${duration(run.seconds * 1e6)} elapsed`, run.hasSampling && `${duration(run.sampled)} of CPU time sampled`,
    run.processes > 1 && counted(run.processes, "process", "processes"),
    data.allocations.bytes && `${size(data.allocations.bytes)} allocated`,
    counted(data.timeline.units.filter(unit => unit[4]).length, "compilation"), run.ending,
  ];
  fill("summary", make("h1", run.title), make("div.soft", facts.filter(Boolean).join(" · ")),
       run.sampled && bar(TIERS.map((tier, i) => [tier, run.tiers[i]]), run.sampled),
       run.sampled && legend(TIERS, i => [" ", make("b", percent(run.tiers[i]))]),
       ...notes().filter(Boolean).map(note => make("p.note", note)));
  document.querySelector("footer").append(smallPrint().filter(Boolean).join(" "));
}

function notes() {
  return [
    !run.hasSampling && "This log has no samples. Add --jit-log-samples to see where the time goes.",
    run.cutOff && "The log ends early, because a process was killed, crashed or is still running. This is what it had written.",
    run.hasSampling && run.samples < FEW_SAMPLES &&
      `The run gave only ${counted(run.samples, "sample")}, so the shares are rough. A few seconds of work give better ones.`,
    run.exact && "Counting every instruction and allocation slowed this run, and unevenly. Trust its counts, not its times.",
    run.throughC && "The C compiler made this run's code. Time within it is known by unit only: it is shown on the unit's " +
      "first line, with no inlined frames. Calls, and time in C, have their own lines.",
    data.waits.time > run.seconds * 1e6 * MUCH_WAITING && waiting(),
  ];
}

function waiting() {
  const rows = data.waits.rows.filter(row => row[2] > data.waits.time / 20).map(([name, place, time], i) =>
    [i ? ", " : "", `${duration(time)} in `, make("code", name ?? "the engine"), place && [" at ", placeLink(place)]]);
  return [make("b", `It waited for ${duration(data.waits.time)}`), ", which the shares on this page leave out: ", rows, "."];
}

function smallPrint() {
  return [
    `Rutile ${run.version}. ${counted(run.samples, "sample")} of the program's threads, by CPU time.`,
    run.cpu && `With start-up and the JIT's own thread, the processes used ${duration(run.cpu)}.`,
    run.unsure && `${counted(run.unsure, "sample")} lacked frames that could not be read safely.`,
    run.tooDeep && `${counted(run.tooDeep, "sample")} lacked the outer frames of a very deep stack.`,
    run.dropped && `${counted(run.dropped, "sample")} found no room, and went uncounted.`,
  ];
}

const sentence = pieces => pieces.map(piece => Array.isArray(piece) ? make("code", piece[0]) : piece);

function excerpt([file, line]) {
  const source = files.get(file).source, numbers = [line - 1, line, line + 1].filter(n => n in source);
  if (!numbers.length) return null;
  const indent = Math.min(...numbers.map(n => source[n].search(/\S/)).filter(column => column >= 0));
  return make("div.excerpt.mono", numbers.map(n =>
    make(n === line ? "div.here" : "div", make("span.number", n), highlighted(source[n].slice(indent)))));
}

function drawFinding(finding) {
  const parts = Object.keys(PARTS).filter(part => finding.parts[part] > 0);
  const named = parts.filter(part => finding.parts[part] >= finding.time / 50);
  return make("article.finding",
    make("div", make("div.share", percent(finding.time)),
         track(parts.map(part => [PARTS[part][0], finding.parts[part]]), run.sampled),
         make("div.small", duration(finding.time))),
    make("div", make("div.label", finding.label), make("h3", sentence(finding.title)), make("p", sentence(finding.why)),
         make("p.soft", sentence(finding.advice))),
    make("div", make("div.small", placeLink(finding.place), finding.method && ` in ${finding.method}`),
         excerpt(finding.place),
         finding.here < finding.time * 0.9 && make("div.small", `This line has ${percent(finding.here)} of the run.`),
         finding.from && make("div.small", "Reached from ", placeLink(finding.from)),
         named.length > 1 &&
           make("div.small", named.map(part => `${percent(finding.parts[part])} ${PARTS[part][1]}`).join(" · "))));
}

function drawFindings() {
  const nothing = run.samples ? "No one cause takes a hundredth of the time." : "There are no samples to judge by.";
  fill("findings", data.findings.length ? make("div.card", data.findings.map(drawFinding)) : empty(nothing));
}
