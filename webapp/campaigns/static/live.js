// Keeps the parts marked data-live up to date, without disturbing one that is being filled in.

import { poll } from "/static/poll.js";

const page = document.querySelector("[data-poll]");
let shown = Number(page.dataset.changes);

function isInUse(part) {
  return part.querySelector("details[open], [aria-busy], input:checked");
}

function replace(part, fresh) {
  const stops = "a, button, summary";
  const focused = [...part.querySelectorAll(stops)].indexOf(document.activeElement);
  part.replaceWith(fresh);
  fresh.querySelectorAll(stops)[focused]?.focus({ preventScroll: true });
}

poll(page.dataset.poll, async ({ changes }) => {
  if (changes === shown) return;
  const response = await fetch(location.href);
  if (response.redirected || !response.ok) return location.replace(response.url);
  const latest = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = latest.getElementById(part.id);
    if (!isInUse(part) && !part.isEqualNode(fresh)) replace(part, fresh);
  }
  shown = changes;
});
