// Sending to the server, and telling the players how it went. Every script that posts does it through here.
import { said } from "./said.js";

const NO_ANSWER = "Foldwar is not answering. Nothing is lost. Check that it is still running, then try again.";
const TOO_LARGE = "That file is too large. A phone photo is plenty.";

/** Gives what `read(response)` makes of the answer, with its `httpStatus`. Never throws: a failure has an `error`. */
async function request(url, options, read) {
  try {
    const response = await fetch(url, options);
    if (response.status === 413) return { httpStatus: 413, error: TOO_LARGE };
    return { ...(await read(response)), httpStatus: response.status };
  } catch {
    return { httpStatus: 0, error: NO_ANSWER };
  }
}

/** Posts a FormData, or anything else as JSON, and gives the JSON answer. */
export function post(url, body) {
  const isForm = body instanceof FormData;
  const headers = { Accept: "application/json", "Foldwar-Page": "1", ...(!isForm && { "Content-Type": "application/json" }) };
  return request(url, { method: "POST", headers, body: isForm ? body : JSON.stringify(body) }, (reply) => reply.json());
}

/** Posts a FormData, and gives the `file` that comes back. */
export function postForFile(url, body) {
  return request(url, { method: "POST", body }, async (response) => {
    if (!response.ok) return response.json();
    const [, name] = response.headers.get("Content-Disposition").split("filename=");
    return { file: new File([await response.blob()], name) };
  });
}

/** Asks for HTML. Gives the `page`, the address that it was `redirected` to if any, and a refusal's `error`. */
export function fetchPage(url, options = {}) {
  return request(url, { cache: "no-store", ...options }, async (response) => {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const error = response.ok ? undefined : (page.querySelector(".problem")?.textContent ?? NO_ANSWER);
    return { page, error, redirected: response.redirected && response.url };
  });
}

export function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** An element that holds a message from the server. */
export function message(tag, text, className = "") {
  const holder = element(tag, { className });
  holder.append(...said(text));
  return holder;
}

/** Shows messages in the open dialog, or else on the page. With none, it clears them. */
export function notify(messages = [], className = "problem") {
  for (const old of document.querySelectorAll("#notices, .notices")) old.replaceChildren();
  // A menu's dialog may open another, which comes later in the page and covers it.
  const inFront = [...document.querySelectorAll("dialog[open]")].at(-1);
  const place = inFront?.querySelector(":scope > .notices") ?? document.querySelector("#notices");
  place?.replaceChildren(...messages.map((text) => message("p", text, className)));
  if (messages.length) place?.scrollIntoView({ block: "nearest" });
  return place;
}

let underWay;

/**
 * Does one thing at a time, so a double tap does it once. If something else is under way it gives undefined; or,
 * with a `waitingLabel`, it shows that and waits its turn.
 */
export async function working(label, work, waitingLabel) {
  const sign = document.querySelector("#working");
  while (underWay) {
    if (!waitingLabel) return undefined;
    sign.textContent = waitingLabel;
    await underWay;
  }
  let done;
  underWay = new Promise((resolve) => (done = resolve));
  sign.textContent = label;
  try {
    return await work();
  } finally {
    underWay = undefined;
    sign.textContent = "";
    done();
  }
}

export function startBattle(url, body, label) {
  return working(label, async () => {
    const battle = await post(url, body);
    if (battle.error) notify([battle.error]);
    else location.assign(`/battles/${battle.id}`);
  });
}
