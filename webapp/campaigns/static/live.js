// Keeps the parts marked data-live up to date, and sends the forms marked data-stay without leaving the page.

import { replaceLiveParts } from "/static/live_parts.js";
import { poll } from "/static/poll.js";
import { element, fetchPage, post } from "/static/send.js";

const page = document.querySelector("[data-poll]");
let shown = Number(page.dataset.changes);
// Writes go in the order of their taps, and no page that was fetched before one is shown after it.
let writing = Promise.resolve();
let writesBegun = 0;
let writesEnded = 0;

function isInUse(part) {
  const isChanged = (option) => option.selected && option.index > 0 && !option.defaultSelected;
  const isChoosing = part.querySelector("select:focus, [type=number]:focus");
  return part.matches("[aria-busy]") || isChoosing || [...part.querySelectorAll("[data-stay] option")].some(isChanged);
}

/** Fetches the page again. Gives false if a part had to be left as it was, which `evenInUse` forbids. */
export async function refresh({ evenInUse = false } = {}) {
  const writesBefore = writesEnded;
  const latest = await fetchPage(location.href);
  if (!latest.page || writesBegun !== writesBefore) return false;
  if (latest.redirected || latest.error) return location.replace(latest.redirected || location.href);
  const kept = evenInUse ? [] : [...document.querySelectorAll("[data-live]")].filter(isInUse);
  replaceLiveParts(latest.page, { keep: (part) => kept.includes(part) });
  if (kept.length) return false;
  shown = Number(latest.page.querySelector("[data-poll]").dataset.changes);
  return true;
}

async function write(address, form) {
  const fields = new FormData(form);
  writesBegun += 1;
  form.querySelector(".problem")?.remove();
  writing = writing.then(() => post(address, fields));
  const { error } = await writing;
  writesEnded += 1;
  if (error) form.append(element("p", { className: "problem", role: "alert", textContent: error }));
  else await refresh({ evenInUse: true });
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-stay]")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  await write(form.getAttribute("action"), form);
  form.ariaBusy = null;
});

// By the second tap of a double tap, another button may lie under the finger.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("[data-stay] button")) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  const saved = target.closest("[data-save]");
  if (saved) write(saved.dataset.save, target.form);
});

poll(page.dataset.poll, ({ changes }) => changes === shown || refresh());
