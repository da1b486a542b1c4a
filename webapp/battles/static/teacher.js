// The teacher's PIN changes a paid result, or answers for the other player. It is asked for each time and never kept.
import { post } from "../send.js";

function askForPin(dialog) {
  const form = dialog.querySelector("form");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      resolve(dialog.returnValue ? form.elements.pin.value : null);
      form.reset();
    }, { once: true });
  });
}

/** As `post`, but a change that is refused for want of the PIN is sent again with it. */
export async function postGuarded(url, body) {
  const reply = await post(url, body);
  const dialog = document.querySelector("#teacher");
  const pin = reply.httpStatus === 403 && reply.error.includes("PIN") && dialog && await askForPin(dialog);
  if (!pin) return reply;
  if (!(body instanceof FormData)) return post(url, { ...body, pin });
  body.set("pin", pin);
  return post(url, body);
}
