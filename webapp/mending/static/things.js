// New things, and the controls that relabel the chosen one.
import { element } from "../send.js";
import { nameOf, pointsOf } from "./shapes.js";

// First guesses, to be dragged onto the real ink: a fort's corners in millimetres, and limbs in radii of the head.
const FORT = [[-20, -20], [20, -20], [20, 20], [-20, 20]];
const STICK = {
  body: [[[0, 1], [0, 2.8]]],
  arms: [[[-1.2, 1.8], [1.2, 1.8]]],
  legs: [[[-0.8, 4], [0, 2.8], [0.8, 4]]],
};

/** `taps` is one point, or an arrow's start and end. */
export function newThing(what, taps, { kinds }) {
  const [[x, y]] = taps;
  if (what === "arrow") return { what, dashes: [taps] };
  if (what === "fort") return { what, outline: FORT.map(([dx, dy]) => [x + dx, y + dy]) };
  return { what, at: [x, y], ...(what === "soldier" && { kind: kinds[0].name }) };
}

function picker(label, options, value, pick) {
  const select = element("select", { name: label });
  select.append(...options.map(([key, text]) => new Option(text, key, false, key === (value ?? ""))));
  select.addEventListener("change", () => pick(select.value));
  return labelled(label, select);
}

function tick(label, checked, set) {
  const box = element("input", { type: "checkbox", name: label, checked: Boolean(checked) });
  box.addEventListener("change", () => set(box.checked));
  return labelled(box, label);
}

function labelled(...parts) {
  const label = element("label");
  label.append(...parts);
  return label;
}

function relabel(thing, choice, { kinds, under_way: underWay }) {
  const [what, kind] = choice.split(":");
  const [was, is] = [thing.kind, kind].map((name) => kinds.find((each) => each.name === name));
  // In a battle he keeps his wounds, so his life follows his kind's.
  if (underWay && thing.life && was && is) thing.life = Math.max(1, thing.life + is.life - was.life);
  // As another sort of thing it is a new one, and only its place is kept.
  if (what !== thing.what) for (const field of Object.keys(thing)) if (field !== "at") delete thing[field];
  Object.assign(thing, { what, kind });
}

function setLimbs(thing, wanted, coin) {
  const [[x, y], radius] = [thing.at, thing.radius ?? coin / 2];
  const placed = (line) => line.map(([dx, dy]) => [x + dx * radius, y + dy * radius * Math.sign(y)]);
  for (const [part, lines] of Object.entries(STICK)) thing[part] = wanted ? lines.map(placed) : [];
}

function soldierControls(thing, { kinds, coin_mm: coin, under_way: underWay }, change) {
  const most = Math.max(thing.life ?? 0, ...kinds.filter(({ name }) => !thing.kind || name === thing.kind).map(({ life }) => life));
  const lives = Array.from({ length: most + 1 }, (_, life) => [`${life}`, `${life}`]);
  if (!underWay || !thing.id) lives.unshift(["", underWay ? "Full" : "–"]);
  const hasLimbs = pointsOf(thing).length > 1;
  return [
    picker("Life", lives, thing.life?.toString(), (life) => change(() => (thing.life = life ? Number(life) : undefined))),
    tick("Body", hasLimbs, (wanted) => change(() => setLimbs(thing, wanted, coin))),
  ];
}

function makerControl(thing, things, { kinds }, change) {
  const half = (each) => Math.sign(pointsOf(each)[0][1]);
  const own = things.filter((each) => each.what === "soldier" && each.id && half(each) === half(thing));
  const fromLeft = own.sort((one, other) => one.at[0] - other.at[0]);
  const names = fromLeft.map((each, index) => [each.id, `${nameOf(each, kinds).split(",")[0]} (${index + 1} from the left)`]);
  return picker("Made by", names, thing.by, (by) => change(() => (thing.by = by)));
}

/** Each control calls `change` with a function that edits the thing. */
export function controlsFor(thing, things, sketch, change) {
  const controls = [];
  const flag = (label, field) => tick(label, thing[field], (on) => change(() => (thing[field] = on)));
  if (thing.at) {
    const kinds = sketch.kinds.map(({ name, title }) => [`soldier:${name}`, title]);
    if (thing.what === "soldier" && !thing.kind) kinds.unshift(["soldier", "Soldier?"]);
    const now = thing.kind ? `soldier:${thing.kind}` : thing.what;
    const options = [...kinds, ["mine", "Mine"], ["cross", "X"]];
    controls.push(picker("It is", options, now, (choice) => change(() => relabel(thing, choice, sketch))));
  }
  if (thing.what === "soldier") controls.push(...soldierControls(thing, sketch, change));
  if (thing.what === "soldier" || (!sketch.under_way && ["mine", "fort"].includes(thing.what))) {
    controls.push(flag(thing.rubbed_out ? "Rubbed out" : "Crossed out", "crossed_out"));
  }
  if (sketch.under_way && thing.what === "soldier" && thing.id) controls.push(flag("Just moved", "is_turn"));
  if (sketch.under_way && thing.what === "mine" && (!thing.id || thing.is_turn)) controls.push(flag("Just thrown", "is_turn"));
  if (thing.by) controls.push(makerControl(thing, things, sketch, change));
  return controls;
}
