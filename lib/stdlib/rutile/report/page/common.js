// What every part of the page uses. Strings reach the page only as text nodes, through `make`.
const data = JSON.parse(document.getElementById("data").textContent);
const { run, texts } = data;
const files = new Map(data.files.map(file => [file.file, file]));

const TIER_NAMES = {
  compiled: "Compiled", inlined: "Inlined", interpreted: "Interpreted", c: "C", collector: "Collector",
  jit: "JIT and sampler",
};
const TIERS = ["compiled", "interpreted", "c", "collector", "jit"];

// make("a.link", { href }, child, ...). Children may be nested in arrays, and false or null for none.
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

const fill = (id, ...children) => document.getElementById(id).append(...children.filter(Boolean));
const empty = text => make("div.card", make("p.empty", text));
const sum = numbers => numbers.reduce((a, b) => a + b, 0);
const largest = numbers => numbers.reduce((a, b) => Math.max(a, b), 0);
const number = n => Math.round(n).toLocaleString("en-US");
const counted = (n, noun, plural = noun + "s") => `${number(n)} ${n === 1 ? noun : plural}`;
const color = name => getComputedStyle(document.body).getPropertyValue("--" + name);

function percent(part, whole = run.sampled) {
  const share = whole ? 100 * part / whole : 0;
  return share.toFixed(share >= 9.95 || !share ? 0 : 1) + "%";
}

function scaled(value, units) {
  let unit = 0;
  for (; value >= 999.5 && unit < units.length - 1; unit++) value /= 1000;
  return `${value >= 999.5 ? number(value) : Number(value.toPrecision(3))} ${units[unit]}`.trim();
}

const duration = microseconds => scaled(microseconds, ["µs", "ms", "s"]);
const size = bytes => scaled(bytes, ["B", "kB", "MB", "GB", "TB"]);

// Relative to where the program ran, or else to its gem or library.
function shortPath(file) {
  const path = texts[file];
  const inLibrary = path.match(/^.*\/(?:gems|lib\/rutile\/[^/]+|lib\/stdlib)\/(.+)$/);
  if (inLibrary) return inLibrary[1];
  return path.startsWith(run.directory + "/") ? path.slice(run.directory.length + 1) : path;
}

const baseName = file => texts[file].replace(/^(\(eval at |<internal:)?.*\/(?=.)/, "$1");

function placeLink(place, name = shortPath) {
  if (!place) return make("span.soft", "(the engine)");
  const [file, line] = place, text = `${name(file)}:${line}`, title = texts[file];
  if (!files.has(file)) return make("span.soft", { title }, text);
  return make("a", { href: "#source", title, onclick: () => showSource(file, line) }, text);
}

const TOKEN = new RegExp([
  /(?<comment>#(?!\{).*)/, /(?<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')/,
  /(?<symbol>(?<![:\w]):\w+[?!]?|@@?\w+|\b\d[\w.]*\b)/, /(?<constant>\b[A-Z]\w*)/,
  /(?<keyword>(?<![.\w])(?:def|end|if|elsif|else|unless|while|until|case|when|in|then|do|class|module|begin|rescue|ensure|return|yield|next|break|self|nil|true|false|and|or|not|super)\b(?![?:]))/,
].map(part => part.source).join("|"), "g");

function highlighted(text) {
  const pieces = [];
  let done = 0;
  for (const match of text.matchAll(TOKEN)) {
    const kind = Object.keys(match.groups).find(name => match.groups[name]);
    pieces.push(text.slice(done, match.index), make("span." + kind, match[0]));
    done = match.index + match[0].length;
  }
  return [pieces, text.slice(done)];
}

function styled(element, style) {
  Object.assign(element.style, style);
  return element;
}

const swatch = tier => styled(make("i.swatch"), { background: `var(--${tier})` });
const legend = (tiers, more = () => null) =>
  make("div.legend", tiers.map((tier, i) => make("span", swatch(tier), TIER_NAMES[tier], more(i))));

// `parts` are [colour, amount].
function bar(parts, whole) {
  const total = sum(parts.map(part => part[1]));
  const pieces = parts.filter(part => part[1] > 0)
    .map(([name, amount]) => styled(make("i"), { flex: `${amount / total * 100} 1 0`, background: `var(--${name})` }));
  return styled(make("div.bar", pieces), { width: `${100 * total / whole}%` });
}

const track = (parts, whole) => make("div.track", bar(parts, whole));

// A table that shows more of `items` on request. Each column is [heading, width, whether it holds numbers].
function table(columns, items, cellsOf, step = 10) {
  const cell = (tag, content, i) => make(columns[i][2] ? tag + ".right" : tag, content);
  const body = make("tbody"), more = make("button.more", { onclick: () => show(4 * step) });
  const show = count => {
    for (const item of items.slice(body.rows.length, body.rows.length + count))
      body.append(make("tr", cellsOf(item).map((content, i) => cell("td", content, i))));
    more.hidden = body.rows.length === items.length;
    more.textContent = `Show more (${number(items.length - body.rows.length)} left)`;
  };
  show(step);
  const head = columns.map(([name, width], i) => styled(cell("th", name, i), { width }));
  return make("div", make("table", make("thead", make("tr", head)), body), more);
}

// Shows what `contentAt(x, y)` gives beside the pointer.
function addTip(element, contentAt) {
  const tip = document.getElementById("tip");
  element.onmouseleave = () => { tip.hidden = true; };
  element.onmousemove = event => {
    const content = contentAt(event.offsetX, event.offsetY);
    tip.hidden = !content;
    if (!content) return;
    tip.replaceChildren(make("div", content));
    tip.style.left = "0";
    tip.style.left = Math.max(4, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)) + "px";
    tip.style.top = Math.min(event.clientY + 18, innerHeight - tip.offsetHeight - 8) + "px";
  };
}

// Clears the canvas, and gives a context that draws in CSS pixels.
function contextOf(canvas, height) {
  canvas.style.height = height + "px";
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "11.5px " + getComputedStyle(document.body).fontFamily;
  context.textBaseline = "middle";
  return context;
}

function keepPainted(paint) {
  paint();
  addEventListener("resize", paint);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
}
