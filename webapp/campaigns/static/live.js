// Keeps the parts marked data-live up to date, without disturbing one that is being filled in.

import { replaceLiveParts } from "/static/live_parts.js";
import { poll } from "/static/poll.js";
import { fetchPage } from "/static/send.js";

const page = document.querySelector("[data-poll]");
let shown = Number(page.dataset.changes);

function isInUse(part) {
  return part.querySelector("details[open], [aria-busy], input:checked");
}

poll(page.dataset.poll, async ({ changes }) => {
  if (changes === shown) return;
  const latest = await fetchPage(location.href);
  if (!latest.page) return false;
  if (latest.redirected || latest.error) return location.replace(latest.redirected || location.href);
  replaceLiveParts(latest.page, { keep: isInUse });
  shown = changes;
});
