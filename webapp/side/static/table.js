// Sends the table's forms without leaving the page, and lets the map be tapped. The server draws everything.
import { replacePart } from "../live_parts.js";
import { fetchPage } from "../send.js";

const PATIENCE_MS = 20000;
const REFUSED = 422;
const byId = (id) => document.getElementById(id);
let sending = false;

function complain(message) {
  Object.assign(byId("problem"), { hidden: false, textContent: message });
}

/** Dice that were marked to keep stay marked after the others are rolled. */
function keepMarks(game) {
  for (const { value } of document.querySelectorAll("[data-stays]:checked")) {
    game.querySelector(`[data-stays][value="${value}"]:not(:checked)`)?.setAttribute("checked", "");
  }
}

/** Puts the new table in, keeping the folds open and the keyboard where it was. */
function redraw(game) {
  keepMarks(game);
  replacePart(byId("game"), game, () => byId("prompt"));
  if (document.activeElement === document.body) byId("prompt").focus({ preventScroll: true });
  if (game.querySelector(".over") || document.querySelector(".board").getBoundingClientRect().bottom < 0) scrollTo(0, 0);
  byId("announcer").textContent = `${byId("news")?.innerText ?? ""} ${byId("prompt").textContent}`;
}

async function send(form, submitter) {
  const values = new URLSearchParams(new FormData(form, submitter));
  const reads = form.method === "get";
  const address = reads ? `${form.action}?${values}` : form.action;
  const { page, error, httpStatus, redirected } = await fetchPage(address, {
    method: form.method,
    body: reads ? undefined : values,
    signal: AbortSignal.timeout?.(PATIENCE_MS),
  });
  const game = page?.getElementById("game");
  // A refusal changes nothing, so what the player typed and picked stays.
  if (!game || httpStatus === REFUSED) return complain(error);
  if (reads) history.replaceState(null, "", redirected || address);
  redraw(game);
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (sending) return;
  sending = true;
  try {
    await send(event.target, event.submitter);
  } finally {
    sending = false;
  }
});

function goTo(tile) {
  const form = document.querySelector("form.tapped");
  form.elements.to.value = tile.dataset.to;
  form.requestSubmit();
}

document.addEventListener("click", (event) => {
  const tile = event.target.closest("[data-to]");
  const plays = tile || event.target.closest("form[method=post] button");
  // The second half of a double tap would land on the next question.
  if (plays && event.detail === 2) return event.preventDefault();
  byId("problem").hidden = true;
  if (tile) goTo(tile);
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches("[data-to]") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  goTo(event.target);
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "step") target.form.requestSubmit();
});
