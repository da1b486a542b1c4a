// Fingers, mice and arrow keys, in the sheet's millimetres.

const STEP_MM = 4, FINE_STEP_MM = 1;
const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const placeIn = (text) => text.split(" ").map(Number);

export function pointedAt(svg, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  return [x, y];
}

/** Where an arrow key takes a place, or undefined for any other key. Shift takes smaller steps. */
export function stepped([x, y], event) {
  const heading = HEADINGS[event.key], step = event.shiftKey ? FINE_STEP_MM : STEP_MM;
  if (!heading || event.altKey || event.metaKey) return undefined;
  event.preventDefault();
  return [x + heading[0] * step, y + heading[1] * step];
}

/** Keeps a place inside an SVG rectangle, so that nothing is dragged out of sight. */
export function within(rect, place) {
  const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => rect[name].baseVal.value);
  const held = (value, low, span) => Math.round(Math.min(Math.max(value, low + 1), low + span - 1) * 10) / 10;
  return [held(place[0], x, width), held(place[1], y, height)];
}
