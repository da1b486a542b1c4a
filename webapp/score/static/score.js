// Sends a photo however it arrives, and ties the marks on the sheet to their rows.
const form = document.querySelector("#photo-form");
const outcome = document.querySelector("#outcome");
const working = document.querySelector("#working");
let lastPhoto = null;
let latestRequest = 0;

async function score(field, value) {
  lastPhoto = [field, value];
  const request = ++latestRequest;
  const body = new FormData();
  for (const choice of form.querySelectorAll("select")) body.set(choice.name, choice.value);
  body.set(field, value);
  working.textContent = "Reading the sheet…";
  outcome.setAttribute("aria-busy", "true");
  const shown = await answerTo(body);
  if (request !== latestRequest) return;
  working.textContent = "";
  outcome.removeAttribute("aria-busy");
  outcome.replaceChildren(...shown);
  outcome.focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function answerTo(body) {
  try {
    const response = await fetch(form.action, { method: "POST", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelector("#outcome")?.children ?? [problem(page.querySelector(".problem").textContent)];
  } catch {
    return [problem("Foldwar did not answer. Check that it is still running, then try again.")];
  }
}

function problem(message) {
  return Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent: message });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.name) score(event.submitter.name, event.submitter.value);
});

form.addEventListener("change", ({ target }) => {
  if (target.files?.length) {
    score("photo", target.files[0]);
    // So that the same file can be chosen again.
    target.value = "";
  } else if (lastPhoto) {
    score(...lastPhoto);
  }
});

document.addEventListener("paste", ({ clipboardData }) => {
  if (clipboardData.files.length) score("photo", clipboardData.files[0]);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop" && event.dataTransfer.files.length) score("photo", event.dataTransfer.files[0]);
  });
}

outcome.addEventListener("click", ({ target }) => {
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
