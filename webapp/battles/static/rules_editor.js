// The house rules on the form for a new battle. Choosing a preset fills the boxes, and those are what is sent.
import { element, post } from "../send.js";
import { hideNamesakes, invent, loadInvented, saveInvented } from "./invented.js";
import { boxOf, plainName, showCard, valuesIn } from "./soldier_card.js";

const MOST_SOLDIERS = 40;
// A Knight's, so that a new soldier starts out fair.
const FIRST_LIFE = { full: 5, short: 3 };
const ARMY_ADVICE = `An army has at most ${MOST_SOLDIERS} soldiers, and one of them must attack or shoot. Look at "How many each".`;

const panel = document.querySelector("#rules");
const editor = document.querySelector("#editor");
const drafts = new Map();
let shown;

const cardsInPlay = () => [...editor.querySelectorAll(".kind"), ...panel.querySelectorAll(".invented:not([hidden])")]
  // An invented soldier who is in no army is left out altogether, so that nobody is read as him.
  .filter((card) => !card.matches(".invented") || !/^\s*0*\s*$/.test(boxOf(card, "count").value));
const gameValues = () => Object.assign({}, ...[...editor.querySelectorAll(".group")].map(valuesIn));

/** Opens the way to a box, marks it, and gives the error to throw. */
function faultAt(box, advice = box.dataset.advice) {
  for (let fold = box.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  const card = box.closest(".kind"), label = box.closest("label");
  const message = `${card && plainName(card) ? `${boxOf(card, "name").value}, ` : ""}${label.firstElementChild.textContent}: ${advice}`;
  clearFault();
  label.after(element("p", { id: "box-fault", className: "problem", role: "alert", textContent: message }));
  box.setAttribute("aria-invalid", "true");
  box.setAttribute("aria-describedby", "box-fault");
  box.focus();
  return new RangeError(message);
}

function clearFault() {
  document.querySelector("#box-fault")?.remove();
  panel.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
}

/** The table that a rules file would hold. */
function table() {
  const kinds = new Map(), soldiers = [];
  for (const card of cardsInPlay()) {
    const { name: typed, count, ...kind } = valuesIn(card), name = plainName(card);
    if (!name || name.length > 60) throw faultAt(boxOf(card, "name"));
    if (kinds.has(name)) throw faultAt(boxOf(card, "name"), `There is a ${typed} already. Choose another name.`);
    if (!/^\s*\d*\s*$/.test(count) || count > MOST_SOLDIERS) throw faultAt(boxOf(card, "count"));
    kinds.set(name, { sudden_death_life: kind.life, ...kind });
    soldiers.push(...Array(Number(count)).fill(name));
  }
  return { ...gameValues(), soldiers, in_play: [...kinds.keys()], kinds: Object.fromEntries(kinds) };
}

function boxAt([key, name, kindKey]) {
  if (key !== "kinds") return editor.querySelector(`.group [data-key="${key}"]`);
  const card = cardsInPlay().find((each) => plainName(each) === name);
  return card && (boxOf(card, kindKey) ?? boxOf(card, "life"));
}

/** The rules on the form, once the server has found them playable. Throws a RangeError that says what to change. */
export async function houseRules() {
  const rules = table();
  const { error, fault, at } = await post("/api/rule-sets/check", { rules });
  if (error) throw new RangeError(error);
  if (!fault) return rules;
  const box = boxAt(at);
  if (!box) throw new RangeError(["soldiers", "in_play"].includes(at[0]) ? ARMY_ADVICE : fault);
  if (!box.closest("label").hidden || box.value === box.defaultValue) throw faultAt(box);
  // A number that does not count for this soldier is no reason to refuse him.
  box.value = box.defaultValue;
  return houseRules();
}

function showCards() {
  const game = gameValues();
  for (const card of panel.querySelectorAll(".kind")) showCard(card, game);
}

function changed(place) {
  if (editor.contains(place)) shown.closest("label").querySelector(".changed").hidden = false;
  else saveInvented();
  clearFault();
  showCards();
  panel.dispatchEvent(new Event("rules-changed"));
}

/** Each preset keeps its own edits, so looking at another loses nothing. */
function showPreset() {
  clearFault();
  shown = panel.querySelector("[name=preset]:checked");
  if (!drafts.has(shown)) drafts.set(shown, [...shown.closest("label").nextElementSibling.content.cloneNode(true).children]);
  editor.replaceChildren(...drafts.get(shown));
  hideNamesakes([...editor.querySelectorAll(".kind")].map(plainName));
  showCards();
  panel.dispatchEvent(new Event("rules-changed"));
}

function remove(card) {
  const list = card.parentElement;
  const undo = element("button", { type: "button", className: "button", textContent: `Bring back ${boxOf(card, "name").value}` });
  undo.addEventListener("click", () => {
    undo.replaceWith(card);
    card.querySelector("summary").focus();
    changed(list);
  });
  card.replaceWith(undo);
  undo.focus();
  changed(list);
}

panel.addEventListener("input", ({ target }) => {
  if (target.name === "preset") showPreset();
  else if (target.dataset.key) changed(target);
});

panel.addEventListener("click", ({ target, detail }) => {
  // The second half of a double tap would invent a twin.
  if (target.matches("[data-add-kind]") && detail < 2) {
    const namesTaken = [...panel.querySelectorAll(".kind")].map(plainName);
    invent(namesTaken, gameValues().sudden_death ? FIRST_LIFE.short : FIRST_LIFE.full);
    changed(target);
  }
  if (target.matches("[data-remove-kind]")) remove(target.closest(".kind"));
  if (target.matches("[data-done]")) {
    target.closest(".kind").open = false;
    target.closest(".kind").querySelector("summary").focus();
  }
});

// Enter goes on to the next box. It must not start the battle.
panel.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.dataset.key) return;
  event.preventDefault();
  const stops = [...event.target.closest("details").querySelectorAll("label:not([hidden]) [data-key], [data-done]")];
  stops[stops.indexOf(event.target) + 1]?.focus();
});

loadInvented();
showPreset();
// A browser that goes back to this page restores the chosen preset only just before showing it.
addEventListener("pageshow", () => shown.checked || showPreset());
