// Says when a camera's view has changed and come to rest. It compares thumbnails, and knows nothing of sheets.

const WIDTH = 96, HEIGHT = 72;
// Grey levels by which a thumbnail's pixel must differ to be more than noise.
const NOISE = 18;
// For each pose: the share of the view that may differ while it counts as still, and for how many looks.
const POSES = { flat: { stir: 0.002, looks: 6 }, held: { stir: 0.05, looks: 3 } };

function shareChanged(one, other) {
  // A webcam keeps adjusting its exposure, which shifts every pixel alike.
  const drift = one.reduce((sum, grey, index) => sum + grey - other[index], 0) / one.length;
  return one.filter((grey, index) => Math.abs(grey - other[index] - drift) > NOISE).length / one.length;
}

export class Stillness {
  #canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT })
    .getContext("2d", { willReadFrequently: true });
  #pose;
  #last = null;
  #judged = null;
  #stillLooks = 0;
  #frameTime;
  #view;

  constructor(pose) {
    this.#pose = POSES[pose];
  }

  /** "moving", "settling", "ready" for a still view that has not been judged, or "judged". */
  look(video) {
    // On a busy laptop the picture can freeze with a hand in it, and that is not stillness.
    if (video.currentTime !== this.#frameTime) this.#view = this.#compare(video);
    this.#frameTime = video.currentTime;
    return this.#view;
  }

  #compare(video) {
    this.#canvas.imageSmoothingQuality = "high";
    this.#canvas.drawImage(video, 0, 0, WIDTH, HEIGHT);
    const now = this.#canvas.getImageData(0, 0, WIDTH, HEIGHT).data.filter((_, index) => index % 4 === 1);
    const differs = (earlier) => earlier !== null && shareChanged(now, earlier) > this.#pose.stir;
    const moving = differs(this.#last);
    // A new X is too small to see here, but the hand that drew it was not.
    if (moving || differs(this.#judged)) this.#judged = null;
    this.#last = now;
    this.#stillLooks = moving ? 0 : this.#stillLooks + 1;
    if (moving) return "moving";
    if (this.#judged) return "judged";
    return this.#stillLooks >= this.#pose.looks ? "ready" : "settling";
  }

  /** The view as last seen has been dealt with. */
  judge() {
    this.#judged = this.#last;
    this.#view = "judged";
  }
}
