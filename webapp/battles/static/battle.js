// A battle's pages: photos however they arrive, a soldier's reach, and stepping through a replay.
import "./forms.js";
import { sendPhoto } from "./live.js";
import { offerWebcam } from "./webcam.js";

async function takePhoto(photo, purpose) {
  if (!photo || !document.querySelector("[data-photo]") || document.querySelector("#editor[open]")) return;
  const reply = await sendPhoto(photo, purpose);
  if (reply && !reply.error) scrollTo(0, 0);
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-photo]")) return;
  takePhoto(target.files[0], target.dataset.photo);
  // So that the same file can be chosen again.
  target.value = "";
});

document.addEventListener("paste", ({ clipboardData }) => takePhoto(clipboardData.files[0]));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  takePhoto(event.dataTransfer.files[0]);
});

document.addEventListener("click", ({ target }) => {
  const tapped = target.closest("[data-soldier]");
  if (!tapped) return;
  const id = tapped.classList.contains("chosen") ? null : tapped.dataset.soldier;
  for (const each of document.querySelectorAll("[data-soldier]")) {
    const chosen = each.classList.toggle("chosen", each.dataset.soldier === id);
    if (each.matches("button")) each.setAttribute("aria-pressed", chosen);
  }
  if (id) document.querySelector(".field .chosen .head").scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  const rel = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (rel && !event.altKey && !event.metaKey && !document.querySelector("dialog[open]")) {
    document.querySelector(`a[rel="${rel}"]`)?.click();
  }
});

offerWebcam();
