// Invented soldiers. The browser keeps them, so that no other preset, reload or Back button loses one.
import { boxOf, plainName, valuesIn } from "./soldier_card.js";

const STORE = "inventedSoldiers";
const IDEAS = ["Dragon", "Wizard", "Troll", "Pirate", "Ghost", "Yeti"];
const shelf = document.querySelector("#invented");
const cards = () => [...shelf.querySelectorAll(".kind")];

function addCard(values) {
  const card = document.querySelector("#new-kind").content.firstElementChild.cloneNode(true);
  for (const box of card.querySelectorAll("[data-key]")) box.value = values[box.dataset.key] ?? box.value;
  shelf.append(card);
  return card;
}

/** On a later visit he is still there, but joins no army until he is asked to. */
export function loadInvented() {
  const sameVisit = sessionStorage.getItem(STORE);
  try {
    for (const values of JSON.parse(sameVisit ?? localStorage.getItem(STORE)) ?? []) {
      addCard(sameVisit ? values : { ...values, count: 0 });
    }
  } catch {
    // What cannot be read is replaced at the next change.
  }
}

export function saveInvented() {
  const stored = JSON.stringify(cards().map(valuesIn));
  for (const storage of [sessionStorage, localStorage]) storage.setItem(STORE, stored);
}

export function invent(namesTaken, life) {
  const name = IDEAS.find((idea) => !namesTaken.includes(idea.toLowerCase())) ?? `Hero ${namesTaken.length}`;
  const card = addCard({ name, letter: name[0], count: 1, life });
  card.open = true;
  boxOf(card, "name").select();
  boxOf(card, "name").focus({ preventScroll: true });
  card.scrollIntoView({ block: "start" });
}

/** Rules that already have a soldier of his name bring their own card for him. */
export function hideNamesakes(names) {
  for (const card of cards()) card.hidden = names.includes(plainName(card));
}

// His letter follows his name until somebody chooses another.
shelf.addEventListener("beforeinput", ({ target }) => {
  if (target.dataset.key !== "name") return;
  const letter = boxOf(target.closest(".kind"), "letter");
  const initial = () => target.value.match(/\p{L}/u)?.[0].toUpperCase() ?? "";
  if (letter.value.toUpperCase() !== initial()) return;
  target.addEventListener("input", () => (letter.value = initial()), { once: true });
});
