// The hands-free webcam: waits for a still, whole sheet, takes the frame itself, and speaks the ruling.
import { battle, sendPhoto } from "./live.js";
import { element, notify, post } from "../send.js";
import { speak } from "./sound.js";
import { Stillness } from "./stillness.js";

const LOOK_EVERY_MS = 200;
const COUNT_EVERY_LOOKS = 4;
const SHARP_AND_UNCROPPED = { width: { ideal: 1920 }, resizeMode: "none" };
const INVITATIONS = {
  flat: "Watching. Take your turn, then take your hands away.",
  held: "Hold the open sheet up by its edges, inside the outline.",
};
const REFUSALS = {
  NotAllowedError: "The browser may not use the camera. Allow it beside the address bar, then try again.",
  NotFoundError: "There is no camera on this computer. Plug one in, or use a phone.",
};

const panel = document.querySelector("#webcam");
const video = panel?.querySelector("video");
const control = (name) => panel.querySelector(`[name="${name}"]`);
const pose = () => panel.querySelector('[name="pose"]:checked').value;
const pause = () => new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
let stillness;
const isStill = () => video.videoWidth > 0 && stillness.look(video) === "ready";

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
  if (!still || video.srcObject !== stream) return advise(INVITATIONS[pose()]);
  advise("Reading the sheet…");
  const reply = await sendPhoto(await frame(), "", { quiet: true });
  // Without a verdict on the photo itself, it is worth sending again.
  if (!reply?.outcome && !reply?.reason) return;
  stillness.judge();
  notify();
  const { status, messages } = reply.outcome ?? { messages: [reply.error] };
  const unfinished = ["still_drawing", undefined].includes(status);
  if (unfinished && pose() === "held") speak(messages.join(" "));
  advise(unfinished ? messages.join(" ") : `${status === "nothing_new" ? "Nothing new." : "Got it."} ${INVITATIONS[pose()]}`);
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
  advise(INVITATIONS[pose()]);
}

async function listCameras(track) {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  const inUse = track.getSettings().deviceId;
  control("camera").replaceChildren(
    ...cameras.map(({ label, deviceId }, n) => new Option(label || `Camera ${n + 1}`, deviceId, false, deviceId === inUse)),
  );
}

async function start(deviceId) {
  release();
  let stream;
  try {
    stream = await navigator.mediaDevices.getUserMedia({ video: { deviceId, ...SHARP_AND_UNCROPPED } });
  } catch (error) {
    stop();
    return notify([REFUSALS[error.name] ?? "The camera would not start. Close other programs that use it, then try again."]);
  }
  release();
  const [track] = stream.getVideoTracks();
  track.addEventListener("ended", () => {
    stop();
    notify(["The camera has stopped. Check its cable, then use the webcam again."]);
  });
  video.srcObject = stream;
  panel.hidden = false;
  panel.scrollIntoView({ block: "nearest" });
  takePose();
  listCameras(track);
  watch(stream);
}

/** Browsers give a camera only to localhost and HTTPS, so a phone uses its own camera app instead. */
export function offerWebcam() {
  if (!panel || !navigator.mediaDevices) return;
  document.body.classList.add("has-webcam");
  for (const choice of panel.querySelectorAll('[name="pose"]')) choice.checked ||= choice.value === localStorage.webcamPose;
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-use-webcam]")) return;
    target.closest("dialog")?.close();
    start(localStorage.webcam);
  });
  control("stop").addEventListener("click", stop);
  panel.addEventListener("change", ({ target }) => {
    if (target.name === "pose") takePose();
    if (target.name === "camera") start({ exact: (localStorage.webcam = target.value) });
  });
}
