// Arranging an army on its own half. Nothing leaves this page until "Ready!".
import { notify, post, working } from "../send.js";
import { placeIn, pointedAt, stepped, within } from "./pointing.js";

const form = document.querySelector("#arrange");
const svg = form.querySelector("svg");
const places = new Map([...svg.querySelectorAll(".piece")].map((piece) => [piece, placeIn(piece.dataset.at)]));
let chosen, grip;

function choose(piece) {
  chosen?.classList.remove("chosen");
  (chosen = piece).classList.add("chosen");
}

function put(piece, place) {
  const [x, y] = within(svg.querySelector(".own-half"), place), [drawnX, drawnY] = placeIn(piece.dataset.at);
  places.set(piece, [x, y]);
  piece.setAttribute("transform", `translate(${x - drawnX} ${y - drawnY})`);
}

/** The places go with this entry of the browser's history: a reload keeps them, and leaving the page ends them. */
function remember() {
  history.replaceState([...places.values()], "");
}

function recall() {
  if (history.state?.length !== places.size) return;
  for (const [index, piece] of [...places.keys()].entries()) put(piece, history.state[index]);
}

svg.addEventListener("pointerdown", (event) => {
  const piece = event.target.closest(".piece"), at = pointedAt(svg, event);
  if (piece) choose(piece);
  else if (chosen) put(chosen, at);
  else return;
  grip = piece ? places.get(piece).map((value, axis) => value - at[axis]) : [0, 0];
  svg.setPointerCapture(event.pointerId);
});

svg.addEventListener("pointermove", (event) => {
  if (svg.hasPointerCapture(event.pointerId)) put(chosen, pointedAt(svg, event).map((value, axis) => value + grip[axis]));
});

svg.addEventListener("focusin", ({ target }) => places.has(target) && choose(target));

form.addEventListener("keydown", (event) => {
  const place = places.has(event.target) && stepped(places.get(chosen), event);
  if (place) put(chosen, place);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const all = (sort) => [...places].filter(([piece]) => piece.dataset.sort === sort);
  const army = {
    version: Number(form.dataset.version),
    soldiers: all("soldier").map(([piece, at]) => ({ kind: piece.dataset.kind, at })),
    mines: all("mine").map(([, at]) => at),
    fort: all("fort")[0]?.[1],
  };
  working("Saving…", async () => {
    const reply = await post(form.action, army);
    if (reply.error) return notify([reply.error]);
    // Replaced, so that the Back button does not show this army to the next player.
    location.replace(form.dataset.then);
  });
});

for (const done of ["pointerup", "pointercancel", "keyup"]) form.addEventListener(done, remember);
form.querySelector("a").addEventListener("click", (event) => {
  event.preventDefault();
  location.replace(form.dataset.then);
});
recall();
remember();

// A browser may keep a page that was left, with its army on it.
addEventListener("pageshow", ({ persisted }) => persisted && location.replace(form.dataset.then));
