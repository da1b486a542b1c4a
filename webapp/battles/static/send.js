// Talking to the JSON routes, and telling the players how it went.

const NO_ANSWER = "Foldwar did not answer. Nothing is lost. Check that it is still running, then try again.";

/** Posts JSON or a FormData. Never throws: a failure has an `error`, and every reply its `httpStatus`. */
export async function post(url, body) {
  const sent = body instanceof FormData
    ? { body }
    : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  try {
    const response = await fetch(url, { method: "POST", ...sent });
    if (response.status === 413) return { httpStatus: 413, error: "That file is too large. A phone photo is plenty." };
    return { ...(await response.json()), httpStatus: response.status };
  } catch {
    return { httpStatus: 0, error: NO_ANSWER };
  }
}

export function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** Shows messages in the open dialog, or else on the page. With none, it clears them. */
export function notify(messages = [], className = "problem") {
  for (const old of document.querySelectorAll("#notices, .notices")) old.replaceChildren();
  const place = document.querySelector("dialog[open] .notices") ?? document.querySelector("#notices");
  place?.replaceChildren(...messages.map((textContent) => element("p", { className, textContent })));
  if (messages.length) place?.scrollIntoView({ block: "nearest" });
  return place;
}

let busy = false;

/** One thing at a time, so a double tap does it once. Gives undefined if something else is under way. */
export async function working(label, work) {
  if (busy) return undefined;
  const sign = document.querySelector("#working");
  busy = true;
  sign.textContent = label;
  try {
    return await work();
  } finally {
    busy = false;
    sign.textContent = "";
  }
}

export function startBattle(url, body, label) {
  return working(label, async () => {
    const battle = await post(url, body);
    if (battle.error) notify([battle.error]);
    else location.assign(`/battles/${battle.id}`);
  });
}
