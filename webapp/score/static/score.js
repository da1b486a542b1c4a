// Sends a photo however it arrives, and ties the marks on the sheet to their rows.
import { fetchPage, post } from "../send.js";
import { formOf, mend } from "../mending/editor.js";

const form = document.querySelector("#photo-form");
const outcome = document.querySelector("#outcome");
const working = document.querySelector("#working");
// The server keeps nothing, so the photo and its mending are kept here.
let lastPhoto = null;
let latestRequest = 0;
const isMending = () => document.querySelector("#editor").open;

function withChoices(photo) {
  return { ...photo, ...Object.fromEntries([...form.querySelectorAll("select")].map(({ name, value }) => [name, value])) };
}

async function score(photo) {
  lastPhoto = photo;
  const request = ++latestRequest;
  working.textContent = "Reading the sheet…";
  outcome.setAttribute("aria-busy", "true");
  const shown = await answerTo(formOf(withChoices(photo)));
  if (request !== latestRequest) return;
  working.textContent = "";
  outcome.removeAttribute("aria-busy");
  present(shown);
}

function present(shown) {
  outcome.replaceChildren(...shown);
  outcome.focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function scoreMended(photo) {
  const shown = [...(await answerTo(formOf(photo)))];
  if (shown[0].matches(".problem")) return { error: shown[0].textContent };
  lastPhoto = photo;
  present(shown);
  return {};
}

async function goOnAsBattle(button) {
  button.disabled = true;
  working.textContent = "Starting the battle…";
  const battle = await post("/api/score/battle", formOf(withChoices(lastPhoto)));
  working.textContent = "";
  button.disabled = false;
  if (!battle.error) return location.assign(`/battles/${battle.id}`);
  outcome.querySelector(".problem")?.remove();
  outcome.prepend(problem(battle.error));
}

async function answerTo(body) {
  const { page, error } = await fetchPage(form.action, { method: "POST", body });
  return page?.querySelector("#outcome")?.children ?? [problem(error)];
}

function problem(message) {
  return Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent: message });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.name) score({ [event.submitter.name]: event.submitter.value });
});

form.addEventListener("change", ({ target }) => {
  if (target.files?.length) {
    score({ photo: target.files[0] });
    // So that the same file can be chosen again.
    target.value = "";
  } else if (lastPhoto) {
    // Other paper has other millimetres, so what was mended would no longer fit.
    score(target.name === "paper" ? { ...lastPhoto, things: undefined } : lastPhoto);
  }
});

document.addEventListener("paste", ({ clipboardData }) => {
  if (clipboardData.files.length && !isMending()) score({ photo: clipboardData.files[0] });
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop" && event.dataTransfer.files.length && !isMending()) score({ photo: event.dataTransfer.files[0] });
  });
}

outcome.addEventListener("click", ({ target }) => {
  if (target.matches("[data-mend]")) mend("/api/score/sketch", withChoices(lastPhoto), scoreMended);
  if (target.matches("[data-go-on]")) goOnAsBattle(target);
  const row = document.getElementById(target.closest("[data-row]")?.dataset.row);
  if (!row) return;
  row.open = true;
  row.querySelector("summary").focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
});

// Toggling does not bubble, so it is caught on the way down.
outcome.addEventListener(
  "toggle",
  ({ target }) => outcome.querySelector(`[data-row="${target.id}"]`)?.classList.toggle("chosen", target.open),
  true,
);
