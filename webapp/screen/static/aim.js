// A turn on the screen: choose a soldier, pencil a mark on your own half, and commit it.
import { change } from "../battles/live.js";
import { notify } from "../send.js";
import { placeIn, pointedAt, stepped, within } from "./pointing.js";

const VERBS = {
  attack: { hint: "Tap your own half, in the shaded ring. The fold takes your X across.", commit: "Fold!", ring: ".reach" },
  shoot: { hint: "Tap your own half to point the arrow. Only the dashes hit.", commit: "Fold!" },
  throw: { hint: "Tap where the mine goes, in the shaded ring.", commit: "Throw", ring: ".reach" },
  move: { hint: "Tap where his head goes, in the dashed ring.", commit: "Move", ring: ".move" },
  heal: { hint: "Choose who is healed.", commit: "Heal" },
};
const OWN_HALF = "Mark your own half. The fold takes your mark across to the enemy.";
const NO_PATIENT = "There is nobody in his ring whom he can heal now.";

const sheet = () => document.querySelector("#stage .field > svg");
const order = () => document.querySelector(".order:not([hidden])");
const verbOf = (form) => new FormData(form).get("do");
const encloses = (ring, [x, y]) => ring.isPointInFill(Object.assign(sheet().createSVGPoint(), { x, y }));
let pencil;

function show() {
  const form = order(), verb = form && verbOf(form);
  for (const pad of document.querySelectorAll(".pad")) {
    pad.dataset.verb = verb && verb !== "heal" && pad.classList.contains(form.dataset.side) ? verb : "";
    pad.classList.toggle("marked", Boolean(pencil));
  }
  if (!verb) return;
  const { hint, commit, ring } = VERBS[verb];
  const outside = pencil && ring && !encloses(sheet().querySelector(`.chosen ${ring}`), pencil);
  const ready = verb === "heal" ? form.elements.patient : pencil;
  if (verb === "heal" && !ready) advise(NO_PATIENT);
  else advise(outside ? "That is outside his ring. Tap nearer to him." : hint, outside);
  Object.assign(form.elements.commit, { textContent: commit, disabled: !ready });
  if (pencil) draw(form);
}

function advise(words, isMistake = false) {
  Object.assign(order().querySelector(".hint"), { textContent: words, className: isMistake ? "hint mistake" : "hint" });
}

function draw({ dataset }) {
  const pad = sheet().querySelector(`.pad.${dataset.side}`), head = placeIn(dataset.head);
  pad.querySelector(".arrow").setAttribute("x2", dataset.reach);
  const degrees = (Math.atan2(pencil[1] - head[1], pencil[0] - head[0]) * 180) / Math.PI;
  pad.querySelector(".pencil").setAttribute("transform", `translate(${pencil})`);
  pad.querySelector(".arrow").setAttribute("transform", `translate(${head}) rotate(${degrees})`);
}

function mark(place) {
  pencil = within(sheet().querySelector(`#${order().dataset.side}-half rect`), place);
  show();
}

/** Opens the orders of the soldier who is chosen on the sheet, if it is his turn. */
function follow() {
  const id = sheet()?.querySelector(".chosen")?.dataset.soldier;
  for (const form of document.querySelectorAll(".order")) form.hidden = form.dataset.by !== id;
  pencil = undefined;
  notify();
  show();
  order()?.focus({ preventScroll: true });
  order()?.scrollIntoView({ block: "nearest" });
}

// While a soldier has his orders open, a tap on a patient or on the enemy's half must not choose somebody else.
document.addEventListener("click", (event) => {
  const form = order(), verb = form && verbOf(form);
  if (!verb || event.target.matches(".pad .surface")) return;
  const tapped = event.target.closest("[data-soldier]")?.dataset.soldier;
  const patient = verb === "heal" && [...form.querySelectorAll("[name=patient]")].find(({ value }) => value === tapped);
  const isAcross = sheet().contains(event.target) && (pointedAt(sheet(), event)[1] > 0) !== (form.dataset.side === "south");
  if (patient && sheet().contains(event.target)) patient.checked = true;
  else if (isAcross) advise(["attack", "shoot"].includes(verb) ? OWN_HALF : "That is the enemy's half. Mark your own half.", true);
  else return;
  event.stopPropagation();
}, { capture: true });

document.addEventListener("click", ({ target }) => target.closest("[data-soldier]") && follow());
document.addEventListener("change", ({ target }) => target.closest(".order") && show());
document.addEventListener("battle-changed", () => (pencil = undefined));

document.addEventListener("reset", ({ target }) => {
  const token = document.querySelector(`.token[data-soldier="${target.dataset.by}"]`);
  token?.click();
  token?.focus({ preventScroll: true });
});

document.addEventListener("pointerdown", (event) => {
  if (!event.target.matches(".pad .surface")) return;
  event.target.setPointerCapture(event.pointerId);
  mark(pointedAt(sheet(), event));
});

document.addEventListener("pointermove", (event) => {
  if (event.target.matches?.(".pad .surface") && event.target.hasPointerCapture(event.pointerId)) mark(pointedAt(sheet(), event));
});

document.addEventListener("keydown", (event) => {
  const form = order();
  if (!form || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") return form.reset();
  if (!verbOf(form) || verbOf(form) === "heal") return;
  if (event.key === "Enter" && pencil && !event.target.matches("button, a, summary")) {
    event.preventDefault();
    form.requestSubmit();
  }
  // On the chips, left and right choose the verb.
  if (event.target.type === "radio" && ["ArrowLeft", "ArrowRight"].includes(event.key)) return;
  const place = stepped(pencil ?? placeIn(form.dataset.head), event);
  if (!place) return;
  form.focus({ preventScroll: true });
  mark(place);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".order")) return;
  event.preventDefault();
  const verb = verbOf(form), base = verb === "move" && Boolean(form.elements.base?.checked);
  if (verb === "heal") change("actions", { action: { do: verb, by: form.dataset.by, target: form.elements.patient.value } });
  else change("marks", { do: verb, by: form.dataset.by, at: pencil, base });
});
