// The hands-free camera, on the laptop or a propped phone: waits for a still, whole sheet, and takes the frame itself.
import { cameraOptions, chooseCamera, openCamera } from "./camera.js";
import { battle, sendPhoto } from "./live.js";
import { element, notify, post } from "../send.js";
import { speak } from "./sound.js";
import { Stillness } from "./stillness.js";

const LOOK_EVERY_MS = 200;
const COUNT_EVERY_LOOKS = 4;
const INVITATIONS = {
  flat: "Watching. Take your turn, then take your hands away.",
  held: "Hold the open sheet up by its edges, inside the outline.",
};
// Only a phone is served over HTTPS. It is propped over the table, where a laptop faces the players.
const IS_PHONE = location.protocol === "https:";
// As in webcam.css: where the settings fit beside the sheet.
const ROOMY = matchMedia("(min-aspect-ratio: 6/5) and (min-height: 30.01rem)");

const panel = document.querySelector("#webcam");
const video = panel?.querySelector("video");
const control = (name) => panel.querySelector(`[name="${name}"]`);
const pose = () => panel.querySelector('[name="pose"]:checked').value;
const pause = () => new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
let stillness;
const isStill = () => video.videoWidth > 0 && stillness.look(video) === "ready";

/** A page that started its camera by itself may make no sound until it is tapped. */
function invitation() {
  const isSilent = navigator.userActivation?.hasBeenActive === false;
  return `${INVITATIONS[pose()]}${isSilent ? " Tap once for sound." : ""}`;
}

function advise(words) {
  const advice = panel.querySelector(".advice");
  if (advice.textContent !== words) advice.textContent = words;
}

function frame() {
  const canvas = element("canvas", { width: video.videoWidth, height: video.videoHeight });
  canvas.getContext("2d").drawImage(video, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
}

/** Whether the sheet stayed still to the end. */
async function countDown() {
  const number = panel.querySelector(".countdown");
  advise("Hold still…");
  let still = true;
  for (let looks = 3 * COUNT_EVERY_LOOKS; looks > 0 && still; looks--) {
    number.textContent = Math.ceil(looks / COUNT_EVERY_LOOKS);
    await pause();
    still = isStill();
  }
  number.textContent = "";
  return still;
}

async function judgeView(stream) {
  const body = new FormData();
  body.set("photo", await frame());
  const view = await post(`${battle().api}/view`, body);
  if (view.error) {
    if (view.reason) stillness.judge();
    return advise(view.error);
  }
  const still = pose() === "held" ? await countDown() : isStill();
  if (!still || video.srcObject !== stream) return advise(invitation());
  advise("Reading the sheet…");
  const reply = await sendPhoto(await frame(), "", { quiet: true });
  // Without a verdict on the photo itself, it is worth sending again.
  if (!reply?.outcome && !reply?.reason) return;
  stillness.judge();
  notify();
  const { status, messages } = reply.outcome ?? { messages: [reply.error] };
  if (reply.question?.topic === "retake") return advise("Too close to call. Move the sheet a little, and I will look again.");
  const unfinished = ["still_drawing", undefined].includes(status);
  if (unfinished && pose() === "held") speak(messages.join(" "));
  advise(unfinished ? messages.join(" ") : `${status === "nothing_new" ? "Nothing new." : "Got it."} ${invitation()}`);
}

async function watch(stream) {
  while (video.srcObject === stream) {
    await pause();
    if (battle().status === "finished") stop();
    if (!video.videoWidth || video.srcObject !== stream) continue;
    const view = stillness.look(video);
    if (battle().asking) advise("Answer the question, and I will watch again.");
    else if (document.querySelector("dialog[open]")) continue;
    else if (view === "ready") await judgeView(stream);
    else if (view === "moving" && pose() === "flat") advise("Waiting for hands to go…");
  }
}

function release() {
  for (const track of video.srcObject?.getTracks() ?? []) track.stop();
  video.srcObject = null;
}

function stop() {
  release();
  panel.hidden = true;
}

function takePose() {
  panel.dataset.pose = localStorage.webcamPose = pose();
  stillness = new Stillness(pose());
  advise(invitation());
}

async function start() {
  release();
  let stream;
  try {
    stream = await openCamera();
  } catch (error) {
    delete sessionStorage.watching;
    stop();
    return notify([error.message]);
  }
  release();
  const [track] = stream.getVideoTracks();
  track.addEventListener("ended", () => {
    stop();
    if (!document.hidden) notify(["The camera has stopped. Check it, then start it again."]);
  });
  video.srcObject = stream;
  panel.hidden = false;
  if (IS_PHONE) sessionStorage.watching = true;
  takePose();
  watch(stream);
  control("camera").replaceChildren(...(await cameraOptions(track)));
}

/** A propped phone goes on by itself: after a reload, in the rematch, and when its screen comes back on. */
function resume() {
  if (sessionStorage.watching && !video.srcObject && !document.hidden && battle().status !== "finished") start();
}

/** Browsers give a camera only to localhost and HTTPS. Elsewhere a phone uses its own camera app. */
export function offerWebcam() {
  if (!panel || !navigator.mediaDevices) return;
  document.body.classList.add("has-webcam");
  const usualPose = localStorage.webcamPose ?? (IS_PHONE ? "flat" : "held");
  for (const choice of panel.querySelectorAll('[name="pose"]')) choice.checked = choice.value === usualPose;
  ROOMY.onchange = () => (panel.querySelector("details").open = ROOMY.matches);
  ROOMY.onchange();
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-use-webcam]")) return;
    target.closest("dialog")?.close();
    start();
  });
  control("stop").addEventListener("click", () => {
    delete sessionStorage.watching;
    stop();
  });
  panel.addEventListener("change", ({ target }) => {
    if (target.name === "pose") return takePose();
    chooseCamera(target.value);
    return start();
  });
  if (IS_PHONE && location.hash === "#watch") {
    sessionStorage.watching = true;
    history.replaceState(null, "", location.pathname);
  }
  for (const change of ["visibilitychange", "battle-changed"]) document.addEventListener(change, resume);
  resume();
}
