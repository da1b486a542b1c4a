// Choosing a soldier shows his move and reach: by a tap on him, or by the arrow keys on the sheet.

const ARROW_STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** With no `id`, nobody is chosen. */
export function choose(id) {
  for (const soldier of document.querySelectorAll("[data-soldier]")) {
    const chosen = soldier.classList.toggle("chosen", soldier.dataset.soldier === id);
    if (soldier.matches("button")) soldier.setAttribute("aria-pressed", chosen);
  }
  document.querySelector("#powers")?.replaceChildren(document.querySelector(".chosen .powers")?.textContent ?? "");
}

document.addEventListener("click", ({ target }) => {
  const tapped = target.closest("[data-soldier]");
  if (tapped) choose(tapped.classList.contains("chosen") ? undefined : tapped.dataset.soldier);
  else if (target.closest("#open-sheet")) choose();
});

document.addEventListener("keydown", (event) => {
  if (event.target.id !== "open-sheet") return;
  if (event.key === "Escape") choose();
  if (!(event.key in ARROW_STEPS)) return;
  event.preventDefault();
  const soldiers = [...document.querySelectorAll(".army [data-soldier]")];
  const place = soldiers.findIndex((soldier) => soldier.matches(".chosen")) + ARROW_STEPS[event.key];
  choose(soldiers.at(place % soldiers.length)?.dataset.soldier);
});
