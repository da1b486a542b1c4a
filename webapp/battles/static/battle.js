// Starts a battle's page, and takes photos however they arrive.
import { keepAwake } from "./awake.js";
import "./carry_on.js";
import "./choosing.js";
import "./coach.js";
import "./forms.js";
import { battle, sendPhoto } from "./live.js";
import { offerWebcam } from "./webcam.js";

function takePhoto(photo, purpose) {
  const isWanted = document.querySelector("[data-photo]") && !document.querySelector("#editor[open]");
  if (photo && isWanted) sendPhoto(photo, purpose);
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-photo]")) return;
  target.closest("dialog")?.close();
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

const stayAwakeInPlay = () => keepAwake(battle().status !== "finished");
document.addEventListener("battle-changed", stayAwakeInPlay);
stayAwakeInPlay();
offerWebcam();
