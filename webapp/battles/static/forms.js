// Turns the page's forms into calls of the JSON routes.
import { element, message, post } from "../send.js";
import { corrections } from "./line_up.js";
import { battle, change, showDemoPhoto } from "./live.js";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 30;
let lastSendingTap;

function actionOf(form) {
  const action = { do: form.dataset.do, ...("hits" in form.dataset && { hits: [] }) };
  const numbers = [...form.querySelectorAll("[data-number]")].map((field) => field.name);
  for (const [name, value] of new FormData(form)) {
    if (!name.startsWith("hit:")) action[name] = numbers.includes(name) ? Number(value) : value;
    else if (value) action.hits.push({ piece: name.slice("hit:".length), part: value === "hit" ? null : value });
  }
  return action;
}

async function send(route, body) {
  const reply = await change(route, body);
  if (reply?.allowable) offerToAllow(body);
}

function offerToAllow(body) {
  const button = element("button", { className: "button", textContent: "Allow it anyway" });
  button.addEventListener("click", () => send("actions", { ...body, allow: true }));
  document.querySelector(":is(#notices, .notices) .problem").after(button);
}

async function preview(form) {
  const action = actionOf(form);
  const reply = await post(`${battle().api}/preview`, { action });
  if (JSON.stringify(action) !== JSON.stringify(actionOf(form))) return;
  const lines = reply.error ? [reply.error] : reply.changes.length ? reply.changes : ["That changes nothing."];
  form.querySelector(".preview").replaceChildren(...lines.map((line) => message("li", line)));
}

function saveLives(form) {
  const changed = [...form.querySelectorAll("[type=number]")].filter((field) => field.value !== field.defaultValue);
  if (changed.length) send("lives", { lives: Object.fromEntries(changed.map(({ name, value }) => [name, Number(value)])) });
  else form.closest("dialog").close();
}

/** Answers a question about several soldiers at once: "yes", or such as "lives:s1=2,n3=0". */
function sendCorrections(form) {
  const changes = corrections();
  send("answer", { answer: changes.length ? `${form.dataset.corrects}:${changes}` : "yes" });
}

document.addEventListener("submit", (event) => {
  const form = event.target, route = form.dataset.post;
  if (!form.dataset.do && !route) return;
  event.preventDefault();
  const { name, value } = event.submitter ?? {};
  if (form.dataset.do) send("actions", { action: actionOf(form) });
  else if (form.dataset.corrects) sendCorrections(form);
  else if (route === "lives") saveLives(form);
  else if (route === "demo-photo") showDemoPhoto();
  else send(route, name ? { [name]: value } : {});
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.dataset.do === "overrule") preview(target.form);
});

document.addEventListener("click", ({ target }) => {
  const dialog = document.getElementById(target.closest("[data-opens]")?.dataset.opens);
  // A menu makes way for a dialog that lies outside it.
  if (target.closest(".menu-items > .menu-item")) target.closest("dialog").close();
  dialog?.showModal();
  const stepper = target.closest("[data-step]");
  stepper?.parentElement.querySelector("input").stepUp(Number(stepper.dataset.step));
});

// The second half of a double tap would land on whatever has taken the button's place, such as the other's Pass.
addEventListener("click", (event) => {
  const { timeStamp, clientX, clientY, detail: isPointer, target } = event, last = lastSendingTap;
  const isNear = last && Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PX;
  if (isPointer && isNear && timeStamp - last.timeStamp < DOUBLE_TAP_MS) {
    event.preventDefault();
    event.stopPropagation();
  } else if (isPointer && target.closest(":is([data-do], [data-post]) button:not([type=button])")) {
    lastSendingTap = event;
  }
}, { capture: true });
