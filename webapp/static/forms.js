// Sends each form marked data-send from the page, so that a refusal leaves all that was typed in place.
import { post } from "./send.js";

function complain(form, message) {
  const problem = Object.assign(document.createElement("p"), { className: "problem", role: "alert", tabIndex: -1 });
  problem.textContent = message;
  (form.querySelector("[data-problems]") ?? form).append(problem);
  problem.focus();
  for (const pin of form.querySelectorAll('[name="pin"]')) pin.value = "";
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-send]") || event.submitter?.formMethod === "get") return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  form.querySelector(".problem[role=alert]")?.remove();
  const address = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const answer = await post(address, new FormData(form));
  if (answer.error) {
    form.ariaBusy = null;
    complain(form, answer.error);
  } else if (form.dataset.send === "secret") {
    location.replace(answer.then);
  } else {
    location.assign(answer.then);
  }
});

// A page that the Back button brings out of memory still has its form busy.
addEventListener("pageshow", (event) => event.persisted && location.reload());
