// Sends photos, folders and PDFs to a campaign's pile, one file at a time.

import { shrink } from "/static/battles/shrink.js";
import { element, post } from "/static/send.js";
import { refresh } from "./live.js";

const uploads = document.querySelector("#uploads");
const pile = uploads.dataset.pile;
const progress = element("p", { className: "note", hidden: true });
const queue = [];
uploads.append(progress);

// A folder also holds what the computer put there.
const isLitter = (file) => /^\.|^(thumbs\.db|desktop\.ini)$/i.test(file.name);

function complain(file, message) {
  uploads.append(element("p", { className: "problem", textContent: `${file.name}: ${message}` }));
}

async function send(file) {
  const fields = new FormData();
  fields.append("photo", await shrink(file), "sheet");
  const { error, problems } = await post(`/api${pile}`, fields);
  for (const message of error ? [error] : problems) complain(file, message);
}

async function add(files) {
  const isIdle = !queue.length;
  const byName = (one, two) => one.name.localeCompare(two.name, undefined, { numeric: true });
  queue.push(...files.filter((file) => !isLitter(file)).sort(byName));
  if (!isIdle || !queue.length) return;
  uploads.replaceChildren(progress);
  progress.hidden = false;
  for (let sent = 0; queue.length; sent += 1) {
    progress.textContent = `Reading ${sent + 1} of ${sent + queue.length}…`;
    await send(queue[0]);
    queue.shift();
  }
  progress.hidden = true;
  if (location.pathname === pile || uploads.querySelector(".problem")) await refresh();
  else location.assign(pile);
}

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((found, failed) => entry.file(found, failed))];
  const reader = entry.createReader();
  const files = [];
  // A folder is read a hundred entries at a time.
  for (let entries; (entries = await new Promise((found) => reader.readEntries(found))).length; ) {
    for (const inner of entries) files.push(...(await filesIn(inner)));
  }
  return files;
}

async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry?.()).filter(Boolean);
  return entries.some((entry) => entry.isDirectory) ? (await Promise.all(entries.map(filesIn))).flat() : [...files];
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-sheets]")) return;
  add([...target.files]);
  // So that the camera can be used again at once.
  target.value = "";
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") add(await droppedFiles(event.dataTransfer));
  });
}

addEventListener("beforeunload", (event) => queue.length && event.preventDefault());
