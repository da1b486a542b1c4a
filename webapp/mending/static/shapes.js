// Drawing things and corners as SVG. It draws only what is on the paper, and never where a mark lands.

const LIMBS = ["body", "arms", "legs"];
const NOUNS = { soldier: "Soldier", mine: "Mine", fort: "Fort", cross: "X", arrow: "Arrow" };
const CORNERS = ["First corner", "Second corner", "Third corner", "Fourth corner", "One end of the crease", "The other end of the crease"];
// A finger's reach, in pixels of the screen.
const TOUCH_PX = 20;

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function picture({ url, bounds: [x, y, width, height] }) {
  return svg("image", { href: url, x, y, width, height, preserveAspectRatio: "none" });
}

function linesOf(thing) {
  const walls = thing.outline ? [[...thing.outline, thing.outline[0]]] : [];
  return [...walls, ...["dashes", ...LIMBS].flatMap((part) => thing[part] ?? [])];
}

/** The thing's own points, not copies: moving them moves it. */
export function pointsOf(thing) {
  return [...new Set([...(thing.at ? [thing.at] : []), ...linesOf(thing).flat()])];
}

/** The points that can be dragged alone. */
export function handlesOf(thing) {
  return thing.outline ?? linesOf(thing).flatMap((line) => (line.length > 3 ? [line[0], line.at(-1)] : line));
}

export function nameOf(thing, kinds) {
  const half = pointsOf(thing)[0][1] > 0 ? "bottom" : "top";
  const noun = kinds.find(({ name }) => name === thing.kind)?.title ?? NOUNS[thing.what];
  return `${noun}, ${thing.rubbed_out && thing.crossed_out ? "rubbed out, " : ""}${half} half`;
}

function cross([x, y], arm) {
  return svg("path", { d: `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}` });
}

function ring([cx, cy], r, className = "") {
  return svg("circle", { cx, cy, r, class: className });
}

function grip(key, label, className, ...children) {
  return svg("g", { "data-grip": key, class: className, tabindex: 0, role: "button", "aria-label": label }, ...children);
}

/** `unit` is the length of one pixel of the screen. */
export function drawThing(thing, key, { kinds, coin_mm: coin }, unit) {
  const lines = linesOf(thing).flatMap((points) => ["touch", ""].map((use) => svg("polyline", { points, class: use })));
  const side = ["cross", "arrow"].includes(thing.what) ? "" : pointsOf(thing)[0][1] > 0 ? "south" : "north";
  const group = grip(key, nameOf(thing, kinds), `thing ${side} ${thing.crossed_out ? "struck" : ""}`, ...lines);
  group.dataset.what = thing.what;
  if (thing.outline) group.append(svg("polygon", { points: thing.outline, class: "inside" }));
  if (thing.what === "cross") {
    group.append(ring(thing.at, TOUCH_PX * unit * 0.8, "touch"), ring(thing.at, 4.5), cross(thing.at, 2));
  } else if (thing.at) {
    const radius = thing.radius ?? coin / 2;
    group.append(ring(thing.at, Math.max(radius + 2 * unit, TOUCH_PX * unit), "touch"), ring(thing.at, radius));
    if (thing.what === "mine") group.append(ring(thing.at, 1));
    const place = { x: thing.at[0], y: thing.at[1] - radius - 8 * unit, "font-size": 14 * unit };
    if (thing.crossed_out) group.append(thing.rubbed_out ? svg("text", place, "rubbed out") : cross(thing.at, radius));
    else if (thing.what === "soldier") {
      const letter = kinds.find(({ name }) => name === thing.kind)?.letter ?? "?";
      group.append(svg("text", place, `${letter} ${thing.life ?? ""}`));
    }
  }
  return group;
}

export function drawHandle(point, key, number, unit) {
  return grip(key, `Point ${number}`, "handle", ring(point, 10 * unit, "touch"), ring(point, 4.5 * unit, "knob"));
}

export function drawCorners(points, unit) {
  const [west, east] = points.slice(4);
  const grips = points.map(([x, y], index) => {
    const size = 13 * unit;
    const knob = index < 4
      ? ring([x, y], size, "knob")
      : svg("polygon", { points: [x - size, y, x, y - size, x + size, y, x, y + size], class: "knob" });
    return grip(index, CORNERS[index], "handle", ring([x, y], 1.3 * TOUCH_PX * unit, "touch"), knob);
  });
  const crease = svg("polyline", { points: [west, east], class: "crease-line" });
  return svg("g", { class: "paper" }, svg("polygon", { points: points.slice(0, 4) }), crease, ...grips);
}
