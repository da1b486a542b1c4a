// Turns the page's forms into calls of the JSON routes.
import { battle, change } from "./live.js";
import { element, post } from "../send.js";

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
  else if (reply && !reply.error) scrollTo(0, 0);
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
  form.querySelector(".preview").replaceChildren(...lines.map((textContent) => element("li", { textContent })));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.do && !form.dataset.post) return;
  event.preventDefault();
  const { name, value } = event.submitter ?? {};
  if (form.dataset.do) send("actions", { action: actionOf(form) });
  else send(form.dataset.post, name ? { [name]: value } : {});
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.dataset.do === "overrule") preview(target.form);
});

document.addEventListener("click", ({ target }) => {
  document.getElementById(target.closest("[data-opens]")?.dataset.opens)?.showModal();
});
