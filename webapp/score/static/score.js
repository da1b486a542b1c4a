// Sends photos however they arrive, and shows one result at a time. The server keeps nothing, so they are kept here.
import { shrink } from "../battles/shrink.js";
import { formOf, mend } from "../mending/editor.js";
import { withdrawMisread } from "../mending/misread.js";
import { element, fetchPage, post } from "../send.js";
import { tieMarksToRows } from "./marks.js";

const form = document.querySelector("#photo-form");
const outcome = document.querySelector("#outcome");
const list = document.querySelector("#sheets");
const working = document.querySelector("#working");
const isMending = () => document.querySelector("#editor").open;
// Each sheet has the `fields` that are sent for it (its photo and its mending), and its `result` once it is read.
let sheets = [];
let shown = null;
let reading = false;

function withChoices(fields) {
  return { ...fields, ...Object.fromEntries([...form.querySelectorAll("select")].map(({ name, value }) => [name, value])) };
}

async function resultOf(fields) {
  const { page, error } = await fetchPage(form.action, { method: "POST", body: formOf(fields) });
  const parts = page?.querySelector("#outcome")?.children ?? [problem(error)];
  const result = element("div", { className: "stack" });
  result.append(...parts);
  return result;
}

function problem(message) {
  return element("p", { className: "problem", role: "alert", textContent: message });
}

function listSheets() {
  const focused = [...list.querySelectorAll("button")].indexOf(document.activeElement);
  const buttons = sheets.map((sheet) => {
    const button = element("button", { className: "card", ariaPressed: sheet === shown, disabled: !sheet.result });
    const verdict = sheet.result?.querySelector("[data-summary]")?.dataset.summary ?? "Could not be read";
    button.append(
      element("b", { textContent: sheet.result ? verdict : "Waiting…" }),
      element("span", { className: "muted", textContent: sheet.fields.photo?.name }),
    );
    button.addEventListener("click", () => show(sheet));
    return button;
  });
  list.replaceChildren(...(sheets.length > 1 ? buttons : []));
  list.children[focused]?.focus();
}

function show(sheet) {
  shown = sheet;
  withdrawMisread();
  outcome.replaceChildren(sheet.result);
  outcome.removeAttribute("aria-busy");
  listSheets();
  outcome.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** Reads every sheet that has no result, one at a time, and the one on show first. */
async function readWaiting() {
  outcome.setAttribute("aria-busy", !shown.result);
  listSheets();
  if (reading) return;
  reading = true;
  for (let sheet; (sheet = [shown, ...sheets].find(({ result }) => !result)); ) {
    const done = sheets.filter(({ result }) => result).length;
    working.textContent = sheets.length > 1 ? `Reading sheet ${done + 1} of ${sheets.length}…` : "Reading the sheet…";
    if (sheet.fields.photo) sheet.fields.photo = await shrink(sheet.fields.photo);
    const { fields } = sheet;
    const result = await resultOf(withChoices(fields));
    // The rules or the paper may have been changed meanwhile.
    if (sheet.fields !== fields) continue;
    sheet.result = result;
    if (sheet === shown) show(sheet);
    else listSheets();
  }
  working.textContent = "";
  reading = false;
}

function score(allFields) {
  sheets = allFields.map((fields) => ({ fields }));
  [shown] = sheets;
  readWaiting();
}

function scoreFiles(files) {
  if (files.length && !isMending()) score([...files].map((photo) => ({ photo })));
}

function scoreAgain(changed) {
  for (const sheet of sheets) {
    // Other paper has other millimetres, so what was mended would no longer fit.
    sheet.fields = { ...sheet.fields, ...(changed === "paper" && { things: undefined }) };
    sheet.result = null;
  }
  if (sheets.length) readWaiting();
}

async function scoreMended(fields) {
  const result = await resultOf(fields);
  if (result.firstChild.matches(".problem")) return { error: result.firstChild.textContent };
  show(Object.assign(shown, { fields, result }));
  return {};
}

/** Sends the sheet on show to a button's `data-send-to`, and goes to the page of what that makes. */
async function sendOn(button) {
  button.disabled = true;
  working.textContent = button.dataset.working;
  const made = await post(button.dataset.sendTo, formOf(withChoices(shown.fields)));
  working.textContent = "";
  button.disabled = false;
  if (!made.error) return location.assign(button.dataset.thenOpen.replace("ID", made.id));
  shown.result.querySelector(".problem")?.remove();
  shown.result.prepend(problem(made.error));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.name) score([{ [event.submitter.name]: event.submitter.value }]);
});

form.addEventListener("change", ({ target }) => {
  if (!target.files) return scoreAgain(target.name);
  scoreFiles(target.files);
  // So that the same file can be chosen again.
  target.value = "";
});

document.addEventListener("paste", ({ clipboardData }) => scoreFiles(clipboardData.files));

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") scoreFiles(event.dataTransfer.files);
  });
}

outcome.addEventListener("click", ({ target }) => {
  if (target.matches("[data-mend]")) mend("/api/score/sketch", withChoices(shown.fields), scoreMended);
  if (target.matches("[data-send-to]")) sendOn(target);
});

tieMarksToRows(outcome);
