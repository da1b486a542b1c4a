// Offers to save a mended sheet as a file, which can teach the reader. It goes nowhere but to this device.
import { element, postForFile } from "../send.js";

const offer = document.querySelector("#misread-offer");
const saveButton = offer.querySelector("[data-save]");
let mended = null;

/** Shows the offer, unless the players changed nothing. `url` makes the file. */
export function offerMisread(url, sketch, correction, cornersByHand) {
  mended = { url, sketch: { ...sketch, correction, corners_by_hand: cornersByHand } };
  offer.querySelector("[role=alert]").replaceChildren();
  offer.hidden = !cornersByHand && JSON.stringify(correction) === JSON.stringify(sketch.things);
}

export function withdrawMisread() {
  offer.hidden = true;
  mended = null;
}

async function save() {
  const body = new FormData();
  body.set("sketch", new Blob([JSON.stringify(mended.sketch)]));
  saveButton.disabled = true;
  const { file, error } = await postForFile(mended.url, body);
  saveButton.disabled = false;
  if (error) return offer.querySelector("[role=alert]").replaceChildren(error);
  element("a", { href: URL.createObjectURL(file), download: file.name }).click();
  withdrawMisread();
}

saveButton.addEventListener("click", save);
offer.querySelector("[data-close]").addEventListener("click", withdrawMisread);
document.addEventListener("photo-sent", withdrawMisread);
