// The editor. It fetches a sketch of a photo, lets the players make it match the paper, and hands back their word.
import { element, message, post } from "../send.js";
import { offerMisread, withdrawMisread } from "./misread.js";
import { drawCorners, drawHandle, drawThing, handlesOf, nameOf, picture, pointsOf, svg } from "./shapes.js";
import { Stage } from "./stage.js";
import { controlsFor, newThing } from "./things.js";

const dialog = document.querySelector("#editor");
const find = (selector) => dialog.querySelector(selector);
const PLACING = {
  cross: ["Tap the middle of the X."],
  arrow: ["Tap where the arrow’s first dash starts.", "Now tap where its last dash ends."],
  soldier: ["Tap the middle of his head."],
  mine: ["Tap the middle of the mine."],
  fort: ["Tap the middle of the fort. Then drag its corners."],
};
// Where the keyboard puts a new thing, to be moved from there.
const KEYBOARD_TAPS = [[0, 60], [0, 5]];
const FEW_HANDLES = 12;

const backdrop = svg("g", {});
const overlay = svg("g", {});
let job, sketch, things, points, tab, chosen, placing, history;

const stage = new Stage(find("svg"), {
  isPlacing: () => Boolean(placing),
  choose(key) {
    chosen = key;
    show();
    focusChosen();
  },
  tap(point) {
    if (placing) place(point);
    else letGo();
  },
  begin: remember,
  move(dx, dy) {
    for (const point of chosenPoints()) point.splice(0, 2, point[0] + dx, point[1] + dy);
    draw();
  },
  remove,
  redraw: () => sketch && draw(),
});
stage.svg.append(backdrop, overlay);

/** A grip's key is a corner's index, a thing's index, or that and a handle's: "3:1". */
const chosenThing = () => (tab === "things" && chosen !== null ? things[Number.parseInt(chosen, 10)] : undefined);
const cornersMoved = () => JSON.stringify(points) !== JSON.stringify([...sketch.corners, ...sketch.crease]);
const isBusy = () => dialog.getAttribute("aria-busy") === "true";
const focusChosen = () => find(`[data-grip="${chosen}"]`)?.focus({ preventScroll: true });

function chosenPoints() {
  if (tab === "corners") return [points[chosen]];
  const handle = chosen.split(":")[1];
  return handle ? [handlesOf(chosenThing())[handle]] : pointsOf(chosenThing());
}

function remember() {
  history.push(structuredClone({ things, points }));
  find('[data-press="undo"]').disabled = false;
}

function letGo() {
  chosen = placing = null;
  show();
}

function remove() {
  if (!chosenThing()) return;
  remember();
  things.splice(things.indexOf(chosenThing()), 1);
  letGo();
  find('[data-press="undo"]').focus();
}

function place(point) {
  placing.taps.push([...point]);
  if (placing.taps.length === PLACING[placing.what].length) {
    remember();
    chosen = `${things.push(newThing(placing.what, placing.taps, sketch)) - 1}`;
    placing = null;
  }
  show();
  focusChosen();
}

function drawThings(unit) {
  // Marks lie on top, since one is often drawn over a soldier or inside a fort.
  const depth = (node) => ["fort", "arrow", "mine", "soldier", "cross"].indexOf(node.dataset.what);
  const drawn = things.map((thing, index) => drawThing(thing, index, sketch, unit));
  const index = things.indexOf(chosenThing());
  const grips = index >= 0 ? handlesOf(things[index]) : [];
  // Unzoomed, a soldier's limbs or a round fort's corners are too close together to take hold of singly.
  const handles = stage.zoomed || (!chosenThing()?.at && grips.length <= FEW_HANDLES) ? grips : [];
  const [left, , width] = sketch.sheet.bounds;
  return [
    svg("line", { x1: left, x2: left + width, class: "fold" }),
    ...drawn.sort((one, other) => depth(one) - depth(other)),
    ...handles.map((point, number) => drawHandle(point, `${index}:${number}`, number + 1, unit)),
    ...(placing?.taps ?? []).map(([cx, cy]) => svg("circle", { cx, cy, r: 4 * unit })),
  ];
}

function draw() {
  const focused = overlay.contains(document.activeElement) && document.activeElement.dataset.grip;
  overlay.replaceChildren(...(tab === "corners" ? [drawCorners(points, stage.unit)] : drawThings(stage.unit)));
  find(`[data-grip="${chosen}"]`)?.classList.add("chosen");
  if (focused) find(`[data-grip="${focused}"]`)?.focus({ preventScroll: true });
}

function hint() {
  if (placing) return PLACING[placing.what][placing.taps.length];
  if (tab === "corners") return "Drag a ring onto each corner of the paper, and a diamond onto each end of the crease.";
  if (chosenThing()?.rubbed_out && chosenThing().crossed_out) return "If nobody stood here, remove him.";
  if (chosenThing()) return `${nameOf(chosenThing(), sketch.kinds)}. Drag it onto the ink.`;
  return sketch.notes.join(" ") || "Tap whatever is wrong, or add what is missing.";
}

function show() {
  const thing = chosenThing();
  const shown = { adding: tab === "things" && !thing, inspecting: thing, nudging: chosen !== null, reading: tab === "corners" };
  for (const part of dialog.querySelectorAll("[data-for]")) part.hidden = !shown[part.dataset.for];
  for (const each of dialog.querySelectorAll(".tabs button")) each.ariaPressed = each.dataset.press === tab;
  for (const each of dialog.querySelectorAll("[data-add]")) each.ariaPressed = each.dataset.add === placing?.what;
  find('[data-press="undo"]').disabled = !history.length;
  find('[data-press="zoom"]').textContent = stage.zoomed ? "Zoom out" : "Zoom in";
  find(".hint").textContent = hint();
  find(".trouble").replaceChildren();
  stage.svg.classList.toggle("placing", Boolean(placing));
  find(".inspector").replaceChildren(...(thing ? controlsFor(thing, things, sketch, relabel) : []));
  draw();
}

function relabel(edit) {
  const { name } = document.activeElement;
  remember();
  edit();
  chosen = chosen.split(":")[0];
  show();
  [...find(".inspector").querySelectorAll("[name]")].find((control) => control.name === name)?.focus();
}

function openTab(name) {
  const shown = name === "corners" ? sketch.photo : sketch.sheet;
  tab = name;
  history = [];
  backdrop.replaceChildren(picture(shown));
  stage.bounds = shown.bounds;
  stage.look();
  letGo();
}

export function formOf(fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined) body.set(name, Array.isArray(value) ? JSON.stringify(value) : value);
  }
  return body;
}

/** Gives the reply, or else shows its error. */
async function wait(label, replying) {
  const waitingFor = job;
  dialog.setAttribute("aria-busy", "true");
  find(".trouble").replaceChildren();
  find(".hint").textContent = label;
  const reply = await replying;
  if (job !== waitingFor) return null;
  dialog.removeAttribute("aria-busy");
  if (!reply.error) return reply;
  find(".hint").textContent = "";
  find(".trouble").replaceChildren(message("p", reply.error, "problem"));
  if (reply.reason === "other_sheet") askWhoseSheet();
  return null;
}

function askWhoseSheet() {
  const choices = Object.entries({ cancel: "No, leave it", insist: "Yes, it is ours" }).map(([press, textContent]) => {
    const button = element("button", { className: "button", textContent });
    button.dataset.press = press;
    return button;
  });
  const row = element("div", { className: "tools" });
  row.append(...choices);
  find(".trouble").append(row);
  choices[0].focus();
}

async function read(placed) {
  const fields = { ...job.fields, ...placed };
  const reply = await wait("Reading the sheet…", post(job.sketchUrl, formOf({ ...fields, things: undefined })));
  if (!reply) return false;
  sketch = reply;
  job.fields = fields;
  things = structuredClone(fields.things ?? sketch.things);
  points = structuredClone([...sketch.corners, ...sketch.crease]);
  openTab(sketch.sheet ? "things" : "corners");
  return true;
}

/** With other corners the photo is read afresh, and what was mended before no longer fits it. */
async function showThings() {
  if (sketch.sheet && !cornersMoved()) openTab("things");
  else await read({ corners: points.slice(0, 4), crease: points.slice(4), things: undefined });
}

const PRESSES = {
  things: showThings,
  corners: () => openTab("corners"),
  remove,
  finish() {
    letGo();
    find('.tabs [aria-pressed="true"]').focus();
  },
  undo() {
    ({ things, points } = history.pop());
    letGo();
  },
  zoom() {
    const [left, top, width, height] = stage.bounds;
    stage.look(stage.zoomed ? null : chosen === null ? [left + width / 2, top + height / 2] : chosenPoints()[0]);
    chosen = chosen?.split(":")[0] ?? null;
    show();
  },
  insist() {
    job.fields = { ...job.fields, insist: "1" };
    return PRESSES.done();
  },
  async done() {
    if (!sketch.sheet || cornersMoved()) return showThings();
    if (!(await wait("Saving…", job.save({ ...job.fields, things }, sketch)))) return;
    dialog.close();
    offerMisread(job.sketchUrl.replace(/sketch$/, "misread"), sketch, things, Boolean(job.fields.corners));
  },
};

dialog.addEventListener("click", (event) => {
  const { press, add, nudge } = event.target.closest("button")?.dataset ?? {};
  if (press === "cancel") dialog.close();
  else if (!sketch || isBusy()) return;
  else if (press) PRESSES[press]();
  else if (nudge) stage.nudge(nudge);
  else if (add) {
    placing = placing?.what === add ? null : { what: add, taps: [] };
    show();
    if (placing && !event.detail) KEYBOARD_TAPS.slice(0, PLACING[add].length).forEach(place);
  }
});

// Escape lets go of what is held, before it throws the work away.
dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !sketch || (chosen === null && !placing)) return;
  event.preventDefault();
  letGo();
});

/** `save(fields, sketch)` gets the `fields` with the mending added, and gives a reply that may hold an `error`. */
export function mend(sketchUrl, fields, save) {
  job = { sketchUrl, fields, save };
  sketch = null;
  withdrawMisread();
  for (const layer of [backdrop, overlay]) layer.replaceChildren();
  for (const part of dialog.querySelectorAll("[data-for]")) part.hidden = true;
  dialog.showModal();
  return read({});
}
