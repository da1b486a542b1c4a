// Shows or hides the coach as the players choose, and steps through the pictures of the set-up.
import { battle } from "./live.js";
import { speak } from "./sound.js";

const choiceKey = () => `coach ${battle().api}`;
const steps = () => [...document.querySelectorAll(".step")];
let stepShown;

function showCoach() {
  const choice = sessionStorage.getItem(choiceKey());
  if (choice === null) return;
  for (const coach of document.querySelectorAll(".coach")) coach.hidden = choice !== "true";
  for (const box of document.querySelectorAll("#coached")) box.checked = choice === "true";
}

function showStep(number) {
  const last = steps().length - 1;
  if (last < 0) return;
  stepShown = number ?? (document.querySelector("#lessons[data-coached]") ? 0 : last);
  steps().forEach((step, index) => (step.hidden = index !== stepShown));
  const offered = stepShown === last ? ["first"] : [stepShown ? "back" : "last", "next"];
  for (const button of document.querySelectorAll("[data-to-step]")) {
    button.hidden = !offered.includes(button.dataset.toStep);
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.id !== "coached") return;
  sessionStorage.setItem(choiceKey(), target.checked);
  showCoach();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-to-step]");
  if (!button) return;
  showStep({ first: 0, back: stepShown - 1, next: stepShown + 1, last: steps().length - 1 }[button.dataset.toStep]);
  if (button.hidden) [...document.querySelectorAll("[data-to-step]:not([hidden])")].pop().focus();
  const words = [...steps()[stepShown].querySelectorAll("[data-tip]")].map((tip) => tip.textContent).join(". ");
  document.querySelector("#announcer").textContent = words;
  speak(words);
});

function showAll() {
  showCoach();
  showStep(stepShown);
}
document.addEventListener("battle-changed", showAll);
showAll();
