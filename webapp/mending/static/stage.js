// The picture that is worked on: zooming, and turning touches, the mouse and keys into the same few events.

const ZOOM = 3;
const MARGIN = 0.03;
// A finger that lands on a thing wobbles this many pixels without meaning to drag it.
const WOBBLE_PX = 5;
// A step, as a share of the picture's longer side: about half a millimetre.
const STEP = 1 / 560;
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Stage {
  #drag = null;
  #centre = null;

  /** `on` has choose(key), tap(point), begin(), move(dx, dy), remove(), redraw() and isPlacing(). */
  constructor(svg, on) {
    Object.assign(this, { svg, on, bounds: [0, 0, 1, 1] });
    svg.addEventListener("pointerdown", (event) => this.#down(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    svg.addEventListener("pointerup", (event) => this.#up(event));
    svg.addEventListener("pointercancel", () => (this.#drag = null));
    // Focus is given in `#down`, and the browser would take it away again.
    svg.addEventListener("mousedown", (event) => event.preventDefault());
    svg.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => svg.clientWidth && on.redraw()).observe(svg);
  }

  get zoomed() {
    return this.#centre !== null;
  }

  /** The length of one pixel of the screen. */
  get unit() {
    return 1 / this.svg.getScreenCTM().a;
  }

  /** Zooms in on a point; with none, shows everything. */
  look(centre = null) {
    const [left, top, width, height] = this.bounds;
    this.#centre = centre && this.#within(centre);
    const [x, y] = this.#centre ?? [left + width / 2, top + height / 2];
    const share = centre ? 1 / ZOOM : 1 + 2 * MARGIN;
    this.svg.setAttribute("viewBox", [x - (width * share) / 2, y - (height * share) / 2, width * share, height * share]);
  }

  nudge(key, steps = 1) {
    const step = steps * STEP * Math.max(...this.bounds.slice(2));
    this.on.begin();
    this.on.move(...DIRECTIONS[key].map((way) => way * step));
  }

  #within([x, y]) {
    const [left, top, width, height] = this.bounds;
    return [Math.min(Math.max(x, left), left + width), Math.min(Math.max(y, top), top + height)];
  }

  #pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, y];
  }

  #down(event) {
    if (!event.isPrimary || event.button) return;
    const key = this.on.isPlacing() ? undefined : event.target.closest("[data-grip]")?.dataset.grip;
    this.svg.setPointerCapture(event.pointerId);
    this.#drag = { key, id: event.pointerId, x: event.clientX, y: event.clientY, moving: false };
    if (key !== undefined) this.on.choose(key);
  }

  #move({ pointerId, clientX, clientY }) {
    const drag = this.#drag;
    if (drag?.id !== pointerId) return;
    const [dx, dy] = [clientX - drag.x, clientY - drag.y];
    if (!drag.moving && Math.hypot(dx, dy) < WOBBLE_PX) return;
    if (!drag.moving && drag.key !== undefined) this.on.begin();
    Object.assign(drag, { x: clientX, y: clientY, moving: true });
    const { unit } = this;
    if (drag.key !== undefined) this.on.move(dx * unit, dy * unit);
    else if (this.zoomed) this.look([this.#centre[0] - dx * unit, this.#centre[1] - dy * unit]);
  }

  #up(event) {
    const drag = this.#drag;
    if (drag?.id !== event.pointerId) return;
    this.#drag = null;
    if (!drag.moving && drag.key === undefined) this.on.tap(this.#within(this.#pointOf(event)));
  }

  #key(event) {
    const key = event.target.dataset.grip;
    const removes = ["Delete", "Backspace"].includes(event.key);
    if (key === undefined || !(removes || event.key in DIRECTIONS || ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    this.on.choose(key);
    if (removes) this.on.remove();
    else if (event.key in DIRECTIONS) this.nudge(event.key, event.shiftKey ? 10 : 1);
  }
}
