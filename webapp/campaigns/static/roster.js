// Shows how a pasted roster is read, before anyone is added, and lets the teacher pick the columns of names.

import { element, post } from "/static/send.js";

const PAUSE_MS = 250;
const ROWS_SHOWN = 4;
const roster = document.querySelector("[name=roster]");
const names = document.querySelector("output.roster");
const columns = document.querySelector(".roster-columns");
const heading = columns.querySelector("[data-heading]");
const headingField = columns.querySelector("[name=heading]");
let timer;
let latestRequest = 0;

function row(tag, cells) {
  const line = element("tr");
  for (const content of cells) line.appendChild(element(tag)).append(content ?? "");
  return line;
}

function columnBox(index, title, checked) {
  const label = element("label");
  label.append(element("input", { type: "checkbox", value: index, checked }), title || `Column ${index + 1}`);
  return label;
}

function showColumns({ headings = [], rows = [], columns: used = [] }) {
  const indexes = [...Array(Math.max(headings.length, ...rows.map((cells) => cells.length))).keys()];
  const boxes = indexes.map((index) => columnBox(index, headings[index], used.includes(index)));
  const samples = rows.slice(0, ROWS_SHOWN).map((cells) => row("td", indexes.map((index) => cells[index])));
  columns.querySelector("table").replaceChildren(row("th", boxes), ...samples);
  columns.hidden = indexes.length < 2 && !headings.length;
  heading.checked = headings.length > 0;
}

/** Only what the teacher has chosen is sent with the form: a box has no name until she taps one. */
async function preview({ keepColumns = false } = {}) {
  const request = ++latestRequest;
  const chosen = [...columns.querySelectorAll("[name=columns]:checked")].map((box) => Number(box.value));
  const isHeading = headingField.value ? headingField.value === "true" : null;
  const answer = await post("/api/roster", { roster: roster.value, columns: chosen, heading: isHeading });
  // Sending the form will say so if the laptop is away.
  if (request !== latestRequest || !answer.httpStatus) return;
  const { players, error } = answer;
  const count = `${players?.length} ${players?.length === 1 ? "player" : "players"}`;
  names.textContent = error ?? (players.length ? `${count}: ${players.join(" · ")}` : "");
  if (!keepColumns) showColumns(answer);
}

function forgetColumns() {
  for (const box of columns.querySelectorAll("table input")) box.name = "";
}

roster.addEventListener("input", () => {
  forgetColumns();
  headingField.value = "";
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE_MS);
});

columns.addEventListener("change", ({ target }) => {
  if (target === heading) {
    headingField.value = heading.checked;
    forgetColumns();
  } else {
    for (const box of columns.querySelectorAll("table input")) box.name = "columns";
  }
  preview({ keepColumns: target !== heading });
});
