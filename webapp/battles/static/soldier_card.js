// One soldier's card in the rules form: its boxes, and the face that shows what they add up to.

const MOST_HEARTS = 12;

export const boxOf = (card, key) => card.querySelector(`[data-key="${key}"]`);

/** A name as the rules spell it, by which two cards are told apart. */
export const plainName = (card) => boxOf(card, "name").value.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

export function valuesIn(part) {
  const value = (box) => (box.type === "checkbox" ? box.checked : box.value);
  return Object.fromEntries([...part.querySelectorAll("[data-key]")].map((box) => [box.dataset.key, value(box)]));
}

function powersOf({ action, reach, move, damage, healing }, units) {
  const distance = (typed) => (/\d\s*$/.test(typed) ? `${typed.trim()} ${units}` : typed.trim());
  const within = /anywhere/i.test(reach) ? "anywhere" : `within ${distance(reach)}`;
  const power = {
    attack: `Attacks ${within}, ${damage} damage`,
    shoot: `Shoots ${within}, ${damage} damage`,
    throw: `Throws a mine ${within}`,
    heal: `Heals ${healing} life ${within}`,
  }[action];
  return `${power}. ${/^0*\.?0+\D*$/.test(move) ? "Never moves" : `Moves ${distance(move)}`}.`;
}

/** Redraws the face with the life that he will really have, and hides the boxes that do not count for him. */
export function showCard(card, { sudden_death: suddenDeath, units }) {
  const kind = valuesIn(card);
  const lifeKey = suddenDeath && "sudden_death_life" in kind ? "sudden_death_life" : "life";
  const counts = {
    life: lifeKey === "life",
    sudden_death_life: lifeKey !== "life",
    damage: ["attack", "shoot"].includes(kind.action),
    healing: kind.action === "heal",
  };
  for (const key of Object.keys(counts).filter((each) => each in kind)) {
    boxOf(card, key).closest("label").hidden = !counts[key];
  }
  const life = /^\d+$/.test(kind[lifeKey].trim()) ? Number(kind[lifeKey]) : 0;
  card.querySelector(".title").textContent = `${kind.name} ${Number(kind.count) ? `× ${kind.count}` : "(not in the army)"}`;
  card.querySelector(".lives").textContent = `${"♥".repeat(life > MOST_HEARTS ? 1 : life)} ${life || "?"}`;
  card.querySelector(".powers").textContent = powersOf(kind, units);
}
