// Mending on a battle's page: the photo that it shows, or one that was just turned down and so was not kept.
import { battle, refresh } from "../battles/live.js";
import { postGuarded } from "../battles/teacher.js";
import { formOf, mend } from "./editor.js";

const MENDABLE = [
  ...["no_sheet", "no_battle", "too_far", "too_dark", "blurred", "covered", "other_sheet"],
  ...["nothing_new", "still_drawing", "redraw"],
];
const offer = document.querySelector("#mend-offer");
let turnedDown = null;

async function save(fields, { version }) {
  const reply = await postGuarded(`${battle().api}/mend`, formOf({ ...fields, version }));
  if (reply.error) return reply;
  // If the page cannot be fetched now, polling will bring it.
  await refresh().catch(() => {});
  scrollTo(0, 0);
  return reply;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-mend]");
  if (button) mend(`${battle().api}/sketch`, offer.contains(button) ? turnedDown : {}, save);
});

document.addEventListener("photo-sent", ({ detail: { photo, purpose, reply } }) => {
  turnedDown = { photo, purpose };
  offer.hidden = !MENDABLE.includes(reply.reason ?? reply.outcome?.status);
});

document.addEventListener("battle-changed", () => (offer.hidden = true));
