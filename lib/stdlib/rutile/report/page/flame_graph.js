// The flame graph. Its canvas is only as tall as its window, since a stack may be thousands of frames deep.
const FLAME_TIERS = ["compiled", "inlined", "interpreted", "c", "collector", "jit"];
const ROW_HEIGHT = 20, WINDOW_HEIGHT = 640;
const SHORTEST_FOLD = 4, PASSES_ON = 0.97; // A frame passes its time on if one callee has this much of it.

function readBoxes() {
  const boxes = [];
  for (const [parent, name, file, line, ...times] of data.flame) {
    const box = { parent: boxes[parent], name: texts[name], file, line, times, total: sum(times), children: [] };
    box.parent?.children.push(box);
    boxes.push(box);
  }
  return boxes;
}

// The last of the frames from `box` that only pass their time on, and how many come before it.
function endOfChain(box) {
  let end = box, length = 0;
  for (; end.children[0]?.total >= box.total * PASSES_ON && end.children[0].file >= 0; length++) end = end.children[0];
  return [end, length];
}

// Gives a list of rows, each of { box, x, width, folded }.
function layOut(top, width, folds) {
  const rows = [], scale = width / top.total;
  for (const pending = [[top, 0, 0]]; pending.length;) {
    const [box, x, depth] = pending.pop(), [end, length] = folds && depth ? endOfChain(box) : [];
    const folded = length >= SHORTEST_FOLD ? length : 0;
    (rows[depth] ??= []).push({ box, x, width: box.total * scale, folded });
    let next = x;
    for (const child of folded ? [end] : box.children) {
      if (child.total * scale >= 1) pending.push([child, next, depth + 1]);
      next += child.total * scale;
    }
  }
  return rows;
}

// A name that is too long loses its namespaces first.
function labelFor(context, name, room) {
  const fits = text => context.measureText(text).width <= room;
  if (fits(name)) return name;
  let text = name.replace(/\b(?:\w+::)+/g, "").replace(/ \(\d+ levels\)/, "");
  if (fits(text)) return text;
  text = text.slice(0, room / 5);
  while (text && !fits(text + "…")) text = text.slice(0, -1);
  return text.length > 2 ? text + "…" : "";
}

function paintBox(context, { box, x, width, folded }, y, colors, isDim) {
  const inner = Math.max(width - 1, 0.6);
  context.globalAlpha = isDim ? 0.22 : 1;
  context.save();
  context.beginPath();
  context.roundRect(x, y, inner, ROW_HEIGHT - 1, width > 8 ? 3 : 0);
  context.clip();
  let left = x;
  (folded ? [box.total] : box.times).forEach((time, tier) => {
    context.fillStyle = folded ? colors.line : colors.tiers[tier];
    context.fillRect(left, y, inner * time / box.total, ROW_HEIGHT);
    left += inner * time / box.total;
  });
  context.restore();
  context.fillStyle = folded ? colors.ink : "#16201f";
  const name = folded ? `${box.name}  ⋯  ${folded - 1} more frames` : box.name;
  if (width > 30) context.fillText(labelFor(context, name, width - 10), x + 5, y + ROW_HEIGHT / 2);
}

function describeBox({ box, folded }) {
  return [
    make("b", box.name), box.file >= 0 && make("div.soft", `${shortPath(box.file)}:${box.line}`),
    make("div", `${percent(box.total)} of the run, ${duration(box.total)}`),
    FLAME_TIERS.map((tier, i) => box.times[i] > 0 &&
      make("div", swatch(tier), `${TIER_NAMES[tier]} ${percent(box.times[i], box.total)}`)),
    folded > 0 && make("div.soft", `It leads through ${folded - 1} more frames, which are folded away.`),
  ];
}

function timeMatching(root, matches) {
  let total = 0;
  for (const pending = [root]; pending.length;) {
    const box = pending.pop();
    if (matches(box)) total += box.total; else pending.push(...box.children);
  }
  return total;
}

function drawFlameGraph() {
  if (!run.samples) return fill("flame", empty("There are no samples."));
  const [root] = readBoxes();
  let top = root, rows = [];
  const canvas = make("canvas", { role: "img", ariaLabel: "Flame graph" }), spacer = make("div", canvas);
  const scroller = make("div.flames", { onscroll: paint }, spacer), status = make("span.soft");
  const search = make("input", { type: "search", placeholder: "Find a method", oninput: paint });
  const fold = make("input", { type: "checkbox", checked: true, onchange: paint });
  const back = make("button", { onclick: () => zoom(root) }, "Show all");
  const deeper = make("button.more", { onclick: () => scroller.scrollBy(0, WINDOW_HEIGHT / 2) }, "Deeper frames");
  const matches = box => box.name.toLowerCase().includes(search.value.toLowerCase());

  function paint() {
    rows = layOut(top, spacer.clientWidth, fold.checked && !search.value);
    spacer.style.height = rows.length * ROW_HEIGHT + "px";
    const context = contextOf(canvas, Math.min(rows.length * ROW_HEIGHT, WINDOW_HEIGHT));
    const colors = { tiers: FLAME_TIERS.map(color), line: color("line"), ink: color("ink") };
    rows.forEach((row, depth) => {
      const y = depth * ROW_HEIGHT - scroller.scrollTop;
      if (y > -ROW_HEIGHT && y < WINDOW_HEIGHT) for (const item of row) paintBox(context, item, y, colors, !matches(item.box));
    });
    back.hidden = top === root;
    deeper.hidden = scroller.scrollTop + WINDOW_HEIGHT >= (rows.length - 1) * ROW_HEIGHT;
    status.replaceChildren(make("span", search.value && `${percent(timeMatching(root, matches))} matches `,
                                top.file >= 0 && placeLink([top.file, top.line], baseName)));
  }

  function zoom(box) {
    top = box;
    scroller.scrollTop = 0;
    paint();
  }

  const itemAt = (x, y) =>
    rows[Math.floor((y + scroller.scrollTop) / ROW_HEIGHT)]?.find(item => x >= item.x && x < item.x + item.width);
  addTip(canvas, (x, y) => itemAt(x, y) && describeBox(itemAt(x, y)));
  canvas.onclick = event => {
    const box = itemAt(event.offsetX, event.offsetY)?.box;
    if (box) zoom(box === top ? box.parent ?? box : box);
  };
  fill("flame", make("p.lead", "A box is as wide as its time, coloured by how that frame ran, and has its callees below it. " +
"Click one to zoom in, and the top one to go back."),
       make("div.card", make("div.tools", legend(FLAME_TIERS), status, back, make("label", fold, " Fold long chains"), search),
            scroller, deeper));
  keepPainted(paint);
}
