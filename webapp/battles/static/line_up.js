// A question about several soldiers at once: tap one, and two buttons change his kind or his life.

const CHOOSING_KEYS = { ArrowRight: 1, ArrowLeft: -1 };
const CHANGING_KEYS = { ArrowUp: 1, ArrowDown: -1 };

const soldiers = () => [...document.querySelectorAll(".line-up [role=option]")];
const chosen = () => document.querySelector(".line-up [aria-selected=true]");

function choose(soldier) {
  for (const each of soldiers()) each.setAttribute("aria-selected", each === soldier);
  soldier.closest(".line-up").setAttribute("aria-activedescendant", soldier.id);
  soldier.scrollIntoView({ block: "nearest" });
}

function changeLife(soldier, step) {
  const life = Math.min(Math.max(Number(soldier.dataset.value) + step, 0), soldier.dataset.most);
  soldier.querySelector(".value b").textContent = life;
  return life;
}

function changeKind(soldier, step) {
  const kinds = [...soldier.querySelectorAll("[data-kind]")];
  const next = kinds.at((kinds.findIndex(({ hidden }) => !hidden) + step) % kinds.length);
  for (const kind of kinds) kind.hidden = kind !== next;
  return next.dataset.kind;
}

function change(step) {
  const soldier = chosen();
  soldier.dataset.value = (soldier.dataset.most ? changeLife : changeKind)(soldier, step);
  document.querySelector("#announcer").textContent = soldier.querySelector(".value:not([hidden])").textContent;
}

/** Such as "s1=2", for each soldier who has been changed. */
export function corrections() {
  const changed = soldiers().filter(({ dataset }) => dataset.value !== dataset.given);
  return changed.map(({ dataset }) => `${dataset.id}=${dataset.value}`);
}

document.addEventListener("click", ({ target }) => {
  const soldier = target.closest(".line-up [role=option]"), button = target.closest("[data-change]");
  if (soldier) choose(soldier);
  else if (button) change(Number(button.dataset.change));
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".line-up")) return;
  const all = soldiers();
  if (event.key in CHOOSING_KEYS) choose(all.at((all.indexOf(chosen()) + CHOOSING_KEYS[event.key]) % all.length));
  else if (event.key in CHANGING_KEYS) change(CHANGING_KEYS[event.key]);
  else return;
  event.preventDefault();
});
