// Plays the reveal over the page: the fold while a photo is read, and then what the turn did. reveal.css moves it.
import { playSound, speak } from "./sound.js";

const STILL_MS = 1800; // how long "reduce motion" sees the last frame
const FADE_MS = 120;
const DRUM_EVERY_MS = 75;
const MOST_DRUMMING_MS = 6000;
const MOST_LOADING_MS = 1200; // a slow picture holds the reveal up no longer than this
const ANIMATION_SOUNDS = { "turn-over": "fold", fly: "shoot", "fly-past": "shoot" };

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const copyOf = (template) => document.importNode(template.content.firstElementChild, true);
const endOf = (element) => Promise.allSettled(element.getAnimations().map(({ finished }) => finished));

const queued = [];
let showing, playing, drumming;
let suspenseWasSkipped = false;
let cutShort = () => {};

/** Tells reveal.css where the camera looks, in pixels from the middle of the window. */
function aimCamera(stage) {
  const camera = stage.querySelector(".camera"), { clientWidth: wide, clientHeight: high } = stage;
  const [left, , widthMm, heightMm] = camera.dataset.box.split(" ").map(Number);
  const pxPerMm = 0.9 * Math.min(wide / widthMm, high / heightMm), middleMm = left + widthMm / 2;
  const look = ([xMm, yMm], zoom, [x, y] = [0, 0]) =>
    `translate(${x - zoom * pxPerMm * (xMm - middleMm)}px, ${y - zoom * pxPerMm * yMm}px) scale(${zoom})`;
  const views = { open: look([middleMm, 0], 1) };

  const onPage = document.querySelector("#stage .field > svg")?.getScreenCTM();
  if (onPage) views.open = look([0, 0], onPage.a / pxPerMm, [onPage.e - wide / 2, onPage.f - high / 2]);
  const targetMm = { south: -heightMm / 4, north: heightMm / 4 }[stage.dataset.folds];
  const halfFits = Math.min(0.94 * wide / widthMm, 1.2 * high / heightMm) / pxPerMm;
  views.shut = targetMm ? look([middleMm, targetMm], halfFits) : views.open;
  if (stage.dataset.look) {
    // The mark is shown in the part of the window that the callout leaves free.
    const [xMm, yMm, viewMm] = stage.dataset.look.split(/[ ,]/).map(Number);
    const { offsetLeft, offsetTop } = stage.querySelector(".callout");
    const [freeWide, freeHigh] = [offsetLeft * 1.1 || wide, offsetTop * 1.1 || high];
    const zoom = Math.min(freeWide, freeHigh) / viewMm / pxPerMm;
    views.close = look([xMm, yMm], zoom, [(freeWide - wide) / 2, (freeHigh - high) / 2]);
  }
  const sizes = { width: `${widthMm * pxPerMm}px`, height: `${heightMm * pxPerMm}px` };
  for (const [name, value] of Object.entries({ ...views, ...sizes })) camera.style.setProperty(`--${name}`, value);
}

function show(stage) {
  clearInterval(drumming);
  showing?.remove();
  showing = stage;
  document.body.append(stage);
  aimCamera(stage);
  stage.addEventListener("click", skipReveal);
  stage.addEventListener("animationstart", ({ animationName, target }) => {
    const sound = animationName === "slam" ? stage.dataset.outcome : ANIMATION_SOUNDS[animationName];
    if (sound && !target.matches(".folded .flap")) playSound(sound);
    if (animationName === "hum") drumRoll();
  });
}

function drumRoll() {
  const began = performance.now();
  drumming = setInterval(() => performance.now() - began < MOST_DRUMMING_MS && playSound("drum"), DRUM_EVERY_MS);
}

function hide(fadeMs) {
  const stage = showing;
  clearInterval(drumming);
  showing = undefined;
  if (!fadeMs || isStill()) return stage?.remove();
  stage?.animate({ opacity: 0 }, fadeMs).finished.then(() => stage.remove());
}

function picturesOf(stage) {
  const addresses = [...stage.querySelectorAll("image, img")].map((picture) => picture.src ?? picture.href.baseVal);
  const loading = [...new Set(addresses)].map((src) => Object.assign(new Image(), { src }).decode());
  return Promise.race([Promise.allSettled(loading), pause(MOST_LOADING_MS)]);
}

const unlessSkipped = (promise) => new Promise((resolve) => promise.then((cutShort = resolve)));

async function playQueued() {
  while (queued.length) {
    const stage = queued[0], suspense = showing?.matches(".waiting") && showing;
    if (suspense) {
      stage.classList.toggle("folded", suspense.dataset.folds === stage.dataset.folds);
    } else {
      // At once, so that the page does not give the result away while the pictures load.
      stage.classList.add("loading");
      show(stage);
    }
    await unlessSkipped(Promise.all([picturesOf(stage), suspense && endOf(suspense.querySelector(".flap"))]));
    if (queued.shift() !== stage) continue;
    if (suspense) show(stage);
    stage.classList.remove("loading");
    if (isStill()) playSound(stage.dataset.outcome);
    await unlessSkipped(isStill() ? pause(STILL_MS) : endOf(stage));
  }
  hide(FADE_MS);
  playing = undefined;
}

/** Plays the reveal of each turn that `wanted(number)`, and resolves when they are over or skipped. */
export function playReveals(wanted) {
  const templates = [...document.querySelectorAll("template.turn-reveal")];
  if (!suspenseWasSkipped) queued.push(...templates.filter(({ dataset }) => wanted(Number(dataset.turn))).map(copyOf));
  if (!queued.length) return playing ?? Promise.resolve();
  speak("");
  return (playing ??= playQueued());
}

/** Folds the sheet and lights the lamp until `work` is done, or until a turn's reveal takes over. */
export async function withSuspense(work) {
  const template = document.querySelector("#suspense");
  if (template && !playing) {
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    show(copyOf(template));
  }
  try {
    return await work();
  } finally {
    suspenseWasSkipped = false;
    if (!playing) hide(FADE_MS);
  }
}

export function skipReveal() {
  if (!showing) return;
  suspenseWasSkipped = !playing;
  queued.length = 0;
  hide();
  cutShort();
}

// Before any other listener, so that the key which skips does not also press what lies beneath.
addEventListener("keydown", (event) => {
  if (!showing || document.querySelector("dialog[open]") || !["Escape", "Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  skipReveal();
}, { capture: true });
addEventListener("resize", () => showing && aimCamera(showing));

document.addEventListener("click", ({ target }) => {
  const again = target.closest("[data-again]");
  if (again) playReveals((turn) => turn === Number(again.dataset.again));
});
