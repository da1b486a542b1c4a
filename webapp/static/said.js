// A message as a battle's page tells it: a soldier is pointed at, and only a screen reader hears "Knight 2".
// The template macro of the same name does this for the text that comes with a page.

const anyOf = (texts) => texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");

function unseen(textContent) {
  return Object.assign(document.createElement("span"), { className: "visually-hidden", textContent });
}

/** The text in parts to append. On any other page it is one part, as it was. */
export function said(text) {
  const owners = document.querySelector("#battle")?.dataset.owners;
  if (!owners) return [text];
  const soldiers = [...document.querySelectorAll(".army [data-name]")];
  const titles = soldiers.map(({ dataset }) => dataset.title).sort((one, other) => other.length - one.length);
  // Before the set-up nobody is on the page, and a kind is known by its capital and its number.
  const kinds = [anyOf(titles), "\\p{Lu}\\p{L}*(?= \\d)"].filter(Boolean).join("|");
  const parts = [];
  let end = 0;
  for (const found of text.matchAll(new RegExp(`((?:${anyOf(JSON.parse(owners))}) )(${kinds})( \\d+)?`, "gu"))) {
    const [name, owner, kind, number] = found;
    const soldier = soldiers.find(({ dataset }) => dataset.name.toLowerCase() === name.toLowerCase());
    const portrait = soldier?.querySelector(".portrait").cloneNode(true);
    parts.push(text.slice(end, found.index), owner, portrait, kind, number && unseen(number));
    end = found.index + name.length;
  }
  return [...parts, text.slice(end)].filter(Boolean);
}

/** What an element says, without the words that are only for a screen reader. */
export function seenText(part) {
  const copy = part.cloneNode(true);
  for (const hidden of copy.querySelectorAll(".visually-hidden")) hidden.remove();
  return copy.textContent;
}
