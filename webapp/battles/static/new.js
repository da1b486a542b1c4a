// The form for a new battle. Choosing a preset fills the house rules, and those are what is sent.
import { notify, startBattle } from "../send.js";

const form = document.querySelector("#new-battle");
const editor = document.querySelector("#editor");
const MOST_SOLDIERS = 40;
const drafts = new Map();

const copyOf = (id) => document.getElementById(id).content.cloneNode(true);

function valuesIn(fields) {
  const value = (field) => (field.type === "checkbox" ? field.checked : field.value);
  return Object.fromEntries([...fields].map((field) => [field.dataset.key, value(field)]));
}

/** The table that a rules file would hold. Throws a RangeError that says what to change. */
export function houseRules() {
  const kinds = new Map(), soldiers = [];
  for (const card of editor.querySelectorAll(".kind")) {
    const { name, count, ...kind } = valuesIn(card.querySelectorAll("[data-key]"));
    if (kinds.has(name)) throw new RangeError(`Two kinds are called ${name}. Rename one.`);
    if (!/^\s*\d*\s*$/.test(count) || count > MOST_SOLDIERS) {
      throw new RangeError(`${name}: "How many each" is a whole number from 0 to ${MOST_SOLDIERS}.`);
    }
    kinds.set(name, kind);
    soldiers.push(...Array(Number(count)).fill(name));
  }
  const numbers = valuesIn(editor.querySelectorAll(".group [data-key]"));
  return { ...numbers, soldiers, in_play: [...kinds.keys()], kinds: Object.fromEntries(kinds) };
}

/** Each preset keeps its own edits, so looking at another loses nothing. */
function fillEditor() {
  const preset = form.elements.preset.value;
  if (!drafts.has(preset)) drafts.set(preset, [...copyOf(`rules-${preset}`).children]);
  editor.replaceChildren(...drafts.get(preset));
}

function markAsChanged() {
  form.querySelector("[name=preset]:checked ~ .changed").hidden = false;
}

function inventKind() {
  const card = copyOf("new-kind").querySelector(".kind");
  for (const [key, value] of Object.entries({ name: "Dragon", letter: "D", count: 1 })) {
    card.querySelector(`[data-key="${key}"]`).value = value;
  }
  card.querySelector("summary b").textContent = "Dragon";
  card.open = true;
  editor.querySelector(".kinds").append(card);
  card.querySelector("input").select();
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "preset") fillEditor();
  if (editor.contains(target)) markAsChanged();
  if (target.dataset.key === "name") target.closest(".kind").querySelector("summary b").textContent = target.value;
});

editor.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add-kind], [data-remove-kind]")) markAsChanged();
  if (target.matches("[data-add-kind]")) inventKind();
  if (target.matches("[data-remove-kind]")) {
    target.closest(".kind").remove();
    editor.querySelector("[data-add-kind]").focus();
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { south, north, robot, where } = form.elements;
  const players = { south: south.value, north: north.value, robot: robot.value || null };
  try {
    startBattle("/api/battles", { ...players, screen: where.value === "screen", rules: houseRules() }, "Starting…");
  } catch (error) {
    notify([error.message]);
  }
});

// A browser that goes back to this page restores the chosen preset only just before showing it.
addEventListener("pageshow", ({ persisted }) => persisted || fillEditor(), { once: true });
fillEditor();
