// Keeps the page in step with its battle, and sends what the players do.
import { replaceLiveParts } from "../live_parts.js";
import { poll } from "../poll.js";
import { seenText } from "../said.js";
import { fetchPage, notify, working } from "../send.js";
import { playReveals, withSuspense } from "./reveal.js";
import { shrink } from "./shrink.js";
import { playSound, speak } from "./sound.js";
import { postGuarded } from "./teacher.js";

const READING = "Reading the sheet…";

/** `api`, `version`, `status`, `turns`, `asking` and `next`, as of what is on the screen. */
export const battle = () => document.querySelector("#battle").dataset;

/** What has just happened and what to do next. Only a screen reader needs the numbers that tell soldiers apart. */
export function news({ numbered = false } = {}) {
  const selectors = ["[data-say]", "[data-standing]", "[data-tip]"];
  const parts = selectors.flatMap((selector) => [...document.querySelectorAll(selector)]);
  const texts = parts.filter((part) => !part.closest("[hidden]")).map((part) => (numbered ? part.textContent : seenText(part)));
  return texts.join(" ").replace(/\s+/g, " ").trim();
}

const nextStop = () => document.querySelector(".line-up, .question form button") ?? document.querySelector("#headline");

/** Puts a fetched page's parts in, reveals each turn that `isNew(number)`, and then says what happened. */
export async function present(page, isNew) {
  const wasOver = Boolean(document.querySelector(".victory"));
  replaceLiveParts(page, { heir: nextStop });
  notify();
  document.dispatchEvent(new Event("battle-changed"));
  document.querySelector("#announcer").replaceChildren(news({ numbered: true }));
  const shown = battle();
  await playReveals(isNew);
  if (shown !== battle()) return;
  if (!wasOver && document.querySelector(".victory")) playSound("victory");
  speak(news());
}

/** Shows the battle as it is now. Gives false if the page could not be fetched. */
export async function refresh() {
  const { page, redirected } = await fetchPage(location.href);
  const shown = battle(), latest = page?.querySelector("#battle")?.dataset;
  // The table has moved on to its next battle, or this one has another page now.
  const elsewhere = redirected || (!shown.next && latest?.next);
  if (elsewhere) location.assign(elsewhere);
  // Answers can overtake each other, and an older one must not win.
  else if (Number(latest?.version) > Number(shown.version)) present(page, (turn) => turn > Number(shown.turns));
  return Boolean(page);
}

async function write(route, body) {
  const seen = Number(battle().version);
  if (body instanceof FormData) body.set("version", seen);
  const versioned = body instanceof FormData ? body : { ...body, version: seen };
  const reply = await postGuarded(`${battle().api}/${route}`, versioned);
  // If the page cannot be fetched now, polling will bring it.
  if (reply.httpStatus === 409 || reply.version > seen) await refresh();
  if (reply.error) notify([reply.error]);
  else if (reply.version === seen) notify(reply.outcome.messages, "message");
  return reply;
}

/** Sends a change with the version on the screen, and shows what came of it. */
export function change(route, body, label = "Saving…") {
  return working(label, () => write(route, body));
}

export function showDemoPhoto() {
  return working(READING, () => withSuspense(() => write("demo-photo", {})));
}

/**
 * Sends a photo, after any that is being read. A `quiet` one is from a camera that watches by itself: it may well
 * show nothing new, so the sheet folds only once a turn is found, and it is dropped if something else is under way.
 * To `insist` has it read however poor it is.
 */
export function sendPhoto(original, purpose, { quiet = false, insist = false } = {}) {
  async function send() {
    const photo = await shrink(original), body = new FormData();
    body.set("photo", photo);
    body.set("purpose", purpose || (document.querySelector("#midway")?.checked ? "midway" : ""));
    if (insist) body.set("insist", "1");
    const reply = await write("photos", body);
    if (!quiet && document.querySelector("#notices p")) speak(seenText(document.querySelector("#notices")));
    const detail = { photo, purpose: body.get("purpose"), reply, quiet };
    document.dispatchEvent(new CustomEvent("photo-sent", { detail }));
    return reply;
  }
  const waiting = !quiet && `${READING} Your next photo is waiting.`;
  return working(READING, quiet || purpose ? send : () => withSuspense(send), waiting);
}

poll(`${battle().api}/version`, ({ version }) => version <= Number(battle().version) || refresh());
