// Opening a live camera: the laptop's webcam, or the back of a phone.

const SHARP_AND_UNCROPPED = { width: { ideal: 1920 }, resizeMode: "none" };
const REFUSALS = {
  NotAllowedError: "The browser may not use the camera. Allow it beside the address bar, then try again.",
  NotFoundError: "There is no camera here. Plug one in, or use a phone.",
};
const UNPLUGGED = ["OverconstrainedError", "NotFoundError"];

const ask = (which) => navigator.mediaDevices.getUserMedia({ video: { ...which, ...SHARP_AND_UNCROPPED } });

/** The stream of the camera last chosen or, if that has gone, of the likeliest. Throws an Error that says what to do. */
export async function openCamera() {
  const likeliest = { facingMode: "environment" };
  try {
    if (!localStorage.webcam) return await ask(likeliest);
    // Without `exact`, the browser takes the name as a hint, and gives its first camera.
    return await ask({ deviceId: { exact: localStorage.webcam } }).catch((error) => {
      if (UNPLUGGED.includes(error.name)) return ask(likeliest);
      throw error;
    });
  } catch ({ name }) {
    throw new Error(REFUSALS[name] ?? "The camera would not start. Close other programs that use it, then try again.");
  }
}

export function chooseCamera(deviceId) {
  localStorage.webcam = deviceId;
}

/** An option for each camera, with the one that `track` comes from selected. */
export async function cameraOptions(track) {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  const inUse = track.getSettings().deviceId;
  return cameras.map(({ label, deviceId }, n) => new Option(label || `Camera ${n + 1}`, deviceId, false, deviceId === inUse));
}
