// The form that starts a game.

const form = document.querySelector(".start form");
const problem = document.querySelector("#refusal");

// A double click would start two games.
form.addEventListener("submit", () => (form.querySelector(".primary").disabled = true));
addEventListener("pageshow", () => (form.querySelector(".primary").disabled = false));

// A browser cannot point at a box inside a closed fold, and would then say nothing at all.
form.addEventListener("invalid", ({ target }) => {
  target.closest("details")?.setAttribute("open", "");
  const box = form.querySelector(":is(input, select):invalid");
  const advice = box.type === "number" ? `give a whole number from ${box.min} to ${box.max}.` : "fill this in.";
  Object.assign(problem, { hidden: false, textContent: `${box.labels[0].textContent.trim()}: ${advice}` });
}, { capture: true });
