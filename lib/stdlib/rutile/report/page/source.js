// The annotated source. One file is in the page at a time, and a line's notes only once they are asked for.
const MOST_FILES_LISTED = 300;
const OBSTACLES = {
  "refused.megamorphic": "megamorphic", "refused.size": "too large", "refused.budget": "over budget",
  "variable.slow": "many shapes",
};
const fileList = make("div"), listing = make("div.listing");
const fileFilter = make("input", { type: "search", placeholder: "Find a file", oninput: listFiles });
let chosenFile;

function toneOf(kind) {
  if (kind in OBSTACLES) return "bad";
  if (kind.startsWith("inlined") || kind === "allocation.removed") return "good";
  return kind === "refused.native" ? "soft" : "warn";
}

function badges(trees, exits) {
  const kinds = new Set(trees.map(([tree]) => texts[data.trees[tree][1]]));
  const refusals = [...kinds].filter(kind => kind.startsWith("refused") && toneOf(kind) === "warn");
  return make("span.badges",
    [...kinds].some(kind => kind.startsWith("inlined")) && make("span.badge.good", "inlined"),
    refusals.length > 0 && make("span.badge.warn", "not inlined"),
    [...kinds].map(kind => kind in OBSTACLES && make("span.badge.bad", OBSTACLES[kind])),
    exits.length > 0 && make(exits.some(exit => exit[3]) ? "span.badge.bad" : "span.badge.soft",
                             counted(sum(exits.map(exit => exit[1])), "exit")));
}

function drawTree(tree, depth) {
  const [text, kind, file, line, children] = data.trees[tree];
  const words = [make("span." + toneOf(texts[kind]), texts[text]), depth > 0 && ["  ", placeLink([file, line], baseName)]];
  if (!children.length) return make("div.leaf", words);
  const details = make("details", make("summary", words));
  const grow = () => details.children.length > 1 || details.append(make("div", children.map(child => drawTree(child, depth + 1))));
  details.ontoggle = grow;
  if ((details.open = depth < 2 && children.length <= 12)) grow();
  return details;
}

function drawNotes([, , , bytes, trees, exits]) {
  const units = [...new Set(trees.map(tree => tree[1]))];
  return make("div.notes",
    bytes > 0 && make("div", `Allocates about ${size(bytes)}.`),
    exits.map(([reason, count, drops]) => make("div", `${counted(count, "exit")} to the interpreter: ${texts[reason]}.`,
                                               drops > 0 && ` The code was dropped ${counted(drops, "time")} for it.`)),
    units.map(unit => [make("div.soft", "When compiling ", make("code", texts[unit])),
                       trees.filter(tree => tree[1] === unit).map(([tree]) => drawTree(tree, 0))]));
}

function toggleNotes(row, line) {
  if (row.classList.toggle("open")) row.after(drawNotes(line)); else row.nextSibling.remove();
}

function drawRow(number, text, line = [number, 0, 0, 0, [], []], hottest) {
  const [, own, total, bytes, trees, exits] = line, heat = own && 100 * own / hottest;
  const ownCell = styled(make("span.cell", own > 0 && percent(own)), {
    background: `linear-gradient(to right, color-mix(in srgb, var(--accent) 28%, transparent) ${heat}%, transparent 0)`,
  });
  const row = make("div.row", ownCell, make("span.cell", total > 0 && percent(total)), make("span.number.mono", number),
                   make("code", highlighted(text ?? "")), badges(trees, exits));
  if (!bytes && !trees.length && !exits.length) return row;
  row.classList.add("noted");
  return Object.assign(row, {
    tabIndex: 0, onclick: () => toggleNotes(row, line), onkeydown: event => event.key === "Enter" && row.click(),
  });
}

function showSource(name, wanted) {
  const file = chosenFile = files.get(name), lines = new Map(file.lines.map(line => [line[0], line]));
  const numbers = [...new Set([...Object.keys(file.source).map(Number), ...lines.keys()])].sort((a, b) => a - b);
  const hottest = largest(file.lines.map(line => line[1]));
  const rows = numbers.map(n => drawRow(n, file.source[n], lines.get(n), hottest));
  listing.replaceChildren(
    make("div.heading", make("span.cell", { title: "On this line itself, and in the core methods that it calls" }, "Self"),
         make("span.cell", { title: "With all that it calls" }, "Total"), make("span.number"),
         make("span", { title: texts[name] }, shortPath(name), !file.length && " (its source is not at hand)")),
    make("div", rows.map((row, i) => [i > 0 && numbers[i] > numbers[i - 1] + 1 && make("div.gap", "⋯"), row])));
  const row = rows[numbers.indexOf(wanted ?? file.lines.find(line => line[1] === hottest)[0])];
  row?.classList.add("here");
  row?.click();
  listing.scrollTop = row ? row.offsetTop - 180 : 0;
  listFiles();
}

function listFiles() {
  const listed = data.files.filter(file => texts[file.file].toLowerCase().includes(fileFilter.value.toLowerCase()));
  const buttons = listed.slice(0, MOST_FILES_LISTED).map(file => {
    const own = sum(file.lines.map(line => line[1]));
    return make(file === chosenFile ? "button.chosen" : "button", { title: texts[file.file], onclick: () => showSource(file.file) },
                make("span", baseName(file.file)), make("span.soft", own > 0 && percent(own)));
  });
  fileList.replaceChildren(...buttons);
  if (listed.length > buttons.length) fileList.append(make("p.empty", `and ${number(listed.length - buttons.length)} more`));
}

function drawSource() {
  if (!data.files.length) return fill("source", empty("Nothing is known of any line."));
  fill("source", make("p.lead", "Click a line for what the JIT inlined there, what it refused, and why compiled code was left."),
       make("div.card.browser", make("div.files", fileFilter, fileList), listing));
  showSource(...data.findings[0]?.place ?? [data.files[0].file]);
}
