// After two photos running are turned down, one tap carries the battle on from the last of them.
import { sendPhoto } from "./live.js";

const REFUSALS_RUNNING = 2;
const offer = document.querySelector("#carry-on");
let refused = [];

function keep(photos) {
  refused = photos;
  if (offer) offer.hidden = refused.length < REFUSALS_RUNNING;
}

document.addEventListener("photo-sent", ({ detail }) => {
  const { reason, outcome } = detail.reply;
  // A camera that watches by itself sees nothing new all the time.
  const showedNoTurn = !detail.quiet && ["nothing_new", "still_drawing"].includes(outcome?.status);
  if (reason || showedNoTurn) keep([...refused, detail].slice(-REFUSALS_RUNNING));
});
document.addEventListener("battle-changed", () => keep([]));

offer?.querySelector("button").addEventListener("click", () => {
  const { photo, purpose } = refused.at(-1);
  keep([]);
  sendPhoto(photo, purpose, { insist: true });
});
