// Keeps the page in step with its battle, and sends what the players do.
import { replaceLiveParts } from "../live_parts.js";
import { poll } from "../poll.js";
import { fetchPage, notify, working } from "../send.js";
import { postGuarded } from "./teacher.js";

/** `api`, `version`, `status` and `asking`, as of what is on the screen. */
export const battle = () => document.querySelector("#battle").dataset;

/** What has just happened, in the words to say aloud. */
export function news() {
  const parts = [...document.querySelectorAll("[data-say]")];
  if (!battle().asking) parts.push(...document.querySelectorAll("[data-standing]"));
  return parts.map((part) => part.textContent.trim()).join(" ");
}

const nextStop = () => document.querySelector(".question form button") ?? document.querySelector("#headline");

/** Shows the battle as it is now. Gives false if the page could not be fetched. */
export async function refresh() {
  const { page, redirected } = await fetchPage(location.href);
  if (redirected) location.assign(redirected);
  // Answers can overtake each other, and an older one must not win.
  else if (Number(page?.querySelector("#battle")?.dataset.version) > Number(battle().version)) {
    replaceLiveParts(page, { heir: nextStop });
    notify();
    document.querySelector("#announcer")?.replaceChildren(news());
    document.dispatchEvent(new Event("battle-changed"));
  }
  return Boolean(page);
}

/** Sends a change with the version on the screen, and shows what came of it. */
export function change(route, body, label = "Saving…") {
  return working(label, async () => {
    const seen = Number(battle().version);
    if (body instanceof FormData) body.set("version", seen);
    const versioned = body instanceof FormData ? body : { ...body, version: seen };
    const reply = await postGuarded(`${battle().api}/${route}`, versioned);
    // If the page cannot be fetched now, polling will bring it.
    if (reply.httpStatus === 409 || reply.version > seen) await refresh();
    if (reply.error) notify([reply.error]);
    else if (reply.version === seen) notify(reply.outcome.messages, "message");
    return reply;
  });
}

export async function sendPhoto(photo, purpose) {
  const body = new FormData();
  body.set("photo", photo);
  body.set("purpose", purpose || (document.querySelector("#midway")?.checked ? "midway" : ""));
  const reply = await change("photos", body, "Reading the sheet…");
  if (reply) document.dispatchEvent(new CustomEvent("photo-sent", { detail: { photo, purpose: body.get("purpose"), reply } }));
  return reply;
}

poll(`${battle().api}/version`, ({ version }) => version <= Number(battle().version) || refresh());
