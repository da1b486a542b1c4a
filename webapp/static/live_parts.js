// Brings a page up to date without reloading it, so that open folds and the keyboard's place are kept.

const STOPS = "a, button, summary";

/** Puts `fresh` in the place of `part`. The focus goes to the element with the same id, or else to `heir()`. */
export function replacePart(part, fresh, heir) {
  const focused = part.contains(document.activeElement) && document.activeElement;
  const place = [...part.querySelectorAll(STOPS)].indexOf(focused);
  const open = [...part.querySelectorAll("details[id][open]")].map((fold) => fold.id);
  part.replaceWith(fresh);
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  if (!focused) return;
  const same = document.getElementById(focused.id);
  const next = same && !same.disabled ? same : heir ? heir() : fresh.querySelectorAll(STOPS)[place];
  next?.focus({ preventScroll: true });
}

/** Replaces each part marked data-live with its namesake in `page`, unless it is unchanged or `keep(part)`. */
export function replaceLiveParts(page, { keep = () => false, heir } = {}) {
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && !keep(part) && !part.isEqualNode(fresh)) replacePart(part, fresh, heir);
  }
}
