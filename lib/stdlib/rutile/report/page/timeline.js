// The run from start to end: its time by tier, its compilations and its pauses; and the list of compilations.
const LANE_GAP = 26, AXIS_HEIGHT = 24;

function readBins() {
  const bins = data.timeline.bins.map(bin => ({ ...bin, units: [], lost: 0 }));
  const binAt = seconds => bins[Math.max(0, Math.min(Math.floor(seconds / run.seconds * bins.length) || 0, bins.length - 1))];
  for (const unit of data.timeline.units) {
    binAt(unit[0]).units.push(unit);
    if (unit.length > 6) binAt(unit[6]).lost++;
  }
  return bins;
}

// Each lane stacks [colour, amount] for a bin, and has a title that is given the tallest stack.
function lanesOf(bins) {
  const pauses = sum(bins.map(bin => bin.pauses)), lost = sum(bins.map(bin => bin.lost));
  return [
    { height: 84, title: () => "CPU time, by tier", parts: bin => TIERS.map((tier, i) => [tier, bin.tiers[i]]) },
    { height: 52, parts: bin => [["jit", bin.units.length], ["accent", bin.lost]],
      title: () => `Compilations, and in red the ${counted(lost, "unit")} dropped, invalidated or given up` },
    { height: 52, parts: bin => [[bin.majors ? "accent" : "collector", bin.longest]],
      title: most => `The longest of the collector's pauses, darker where a major collection ends: ${number(pauses)} in all, ` +
        `${duration(sum(bins.map(bin => bin.paused)))} together, ${duration(most)} at most` },
  ];
}

function paintLane(context, lane, bins, top, width) {
  const step = width / bins.length, most = largest(bins.map(bin => sum(lane.parts(bin).map(part => part[1]))));
  const bottom = top + LANE_GAP + lane.height, colors = {};
  context.fillStyle = color("soft");
  context.fillText(lane.title(most), 0, top + LANE_GAP / 2 + 2, width);
  context.fillStyle = color("line");
  context.fillRect(0, bottom, width, 1);
  bins.forEach((bin, i) => {
    let y = bottom;
    for (const [name, amount] of lane.parts(bin).filter(part => part[1] > 0)) {
      const height = Math.max(lane.height * amount / most, 1);
      context.fillStyle = colors[name] ??= color(name);
      context.fillRect(i * step, y -= height, Math.max(step - 1, 1), height);
    }
  });
  return bottom;
}

function paintAxis(context, y, width) {
  if (!(run.seconds > 0)) return;
  const power = 10 ** Math.floor(Math.log10(run.seconds / 8));
  const step = power * [1, 2, 5, 10].find(factor => run.seconds / (power * factor) <= 10);
  context.fillStyle = color("soft");
  for (let tick = 0, x = 0; x < width - 40; x = ++tick * step / run.seconds * width) {
    context.fillRect(x, y, 1, 5);
    context.fillText(tick ? duration(tick * step * 1e6) : "0", x + 4, y + 13);
  }
}

function describeBin(bin, span) {
  const total = sum(bin.tiers);
  return [
    make("b", span),
    TIERS.map((tier, i) => bin.tiers[i] > 0 && make("div", swatch(tier), `${TIER_NAMES[tier]} ${percent(bin.tiers[i], total)}`)),
    make("div", counted(bin.units.length, "compilation"), bin.lost > 0 && `, ${counted(bin.lost, "unit")} lost`),
    bin.pauses > 0 && make("div", `${counted(bin.pauses, "pause")}, ${duration(bin.longest)} at most`),
  ];
}

function unitCells([time, name, file, line, bytes, microseconds, , fate]) {
  return [
    time.toFixed(3) + " s", make("span", { title: texts[name] }, texts[name]), placeLink([file, line], baseName),
    bytes > 0 && size(bytes), bytes > 0 && duration(microseconds), make("span.soft", { title: texts[fate] ?? "" }, texts[fate]),
  ];
}

function drawTimeline() {
  const bins = readBins(), lanes = lanesOf(bins), list = make("div"), status = make("span.legend");
  const canvas = make("canvas", { role: "img", ariaLabel: "Timeline" });
  const search = make("input", { type: "search", placeholder: "Find a compilation", oninput: listUnits });
  const indexAt = x => Math.max(0, Math.min(Math.floor(x / canvas.clientWidth * bins.length), bins.length - 1));
  const spanOf = i => [i, i + 1].map(edge => duration(edge * run.seconds / bins.length * 1e6)).join(" to ");
  let chosen = null;

  function paint() {
    const context = contextOf(canvas, sum(lanes.map(lane => lane.height + LANE_GAP)) + AXIS_HEIGHT), width = canvas.clientWidth;
    context.fillStyle = color("line");
    if (chosen !== null) context.fillRect(chosen * width / bins.length - 1, 0, width / bins.length + 1, canvas.clientHeight);
    paintAxis(context, lanes.reduce((top, lane) => paintLane(context, lane, bins, top, width), 0), width);
  }

  function listUnits() {
    const units = (chosen === null ? data.timeline.units : bins[chosen].units)
      .filter(unit => texts[unit[1]].toLowerCase().includes(search.value.toLowerCase()));
    status.textContent = counted(units.length, "unit") + (chosen === null ? "" : ` from ${spanOf(chosen)}`);
    list.replaceChildren(table([["At", "90px", true], ["Unit"], ["Line", "17%"], ["Code", "84px", true], ["Took", "84px", true],
                                ["Later", "28%"]], units, unitCells, 8));
  }

  addTip(canvas, x => describeBin(bins[indexAt(x)], spanOf(indexAt(x))));
  canvas.onclick = event => {
    chosen = chosen === indexAt(event.offsetX) ? null : indexAt(event.offsetX);
    paint();
    listUnits();
  };
  fill("timeline", make("p.lead", "Click a moment to list what was compiled then."),
       make("div.card", make("div.lanes", canvas), make("div.tools", status, search), list));
  keepPainted(paint);
  listUnits();
}
