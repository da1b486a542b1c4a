// Ties the marks on the sheet to their rows in the list.

// A tap further than this from every mark is on bare paper.
const REACH_MM = 14;
// What lies on the other half counts as this much further off, so a mark is chosen before another's landing.
const LANDING_HANDICAP_MM = 1.5;
// So does a dash, since an arrow can be tapped anywhere else and an X on it cannot.
const DASH_HANDICAP_MM = 1;

function distanceToLine({ x, y }, { points }) {
  const [start, end] = [points[0], points[points.length - 1]];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const along = Math.min(1, Math.max(0, ((x - start.x) * dx + (y - start.y) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - start.x - along * dx, y - start.y - along * dy);
}

function distanceTo(point, shape) {
  const away = shape.points
    ? distanceToLine(point, shape) + DASH_HANDICAP_MM
    : Math.hypot(point.x - shape.cx.baseVal.value, point.y - shape.cy.baseVal.value);
  return away + LANDING_HANDICAP_MM * shape.matches(".landing");
}

/** The mark whose ink, number or landing is nearest to a tap, if any is in reach. */
function nearestMark(sheet, { clientX, clientY }) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(sheet.getScreenCTM().inverse());
  const shapes = [...sheet.querySelectorAll(".origin, .badge, .landing")].map((shape) => [distanceTo(point, shape), shape]);
  const [away, shape] = shapes.sort(([one], [other]) => one - other)[0] ?? [];
  return away <= REACH_MM ? shape.closest("[data-row]") : null;
}

function openRow(row) {
  row.closest(".misses")?.setAttribute("open", "");
  row.open = true;
  row.querySelector("summary").focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}

export function tieMarksToRows(outcome) {
  outcome.addEventListener("click", (event) => {
    const sheet = event.target.closest(".sheet svg");
    const mark = sheet && nearestMark(sheet, event);
    if (mark) openRow(document.getElementById(mark.dataset.row));
  });
  // Toggling does not bubble, so it is caught on the way down.
  outcome.addEventListener(
    "toggle",
    ({ target }) => outcome.querySelector(`[data-row="${target.id}"]`)?.classList.toggle("chosen", target.open),
    true,
  );
}
