// Folds the sheet over for each blow that is new, and holds back the news until it has landed.

const playground = document.querySelector("#playground");
const folds = () => [...document.querySelectorAll("template.fold")];
const waiting = [];
let lastTurn = Math.max(0, ...folds().map((fold) => fold.dataset.turn));

function playNext() {
  playground.querySelector(".folding")?.remove();
  const stage = waiting.shift();
  if (!stage) return document.querySelector(".victory")?.scrollIntoView({ block: "nearest" });
  playground.append(stage);
  playground.scrollIntoView({ block: "nearest" });
  // The verdict is the last thing to move. A tap does not wait for it.
  stage.querySelector(".verdict").addEventListener("animationend", playNext);
  stage.addEventListener("click", playNext);
}

document.addEventListener("battle-changed", () => {
  for (const fold of folds().filter((each) => each.dataset.turn > lastTurn)) {
    lastTurn = Number(fold.dataset.turn);
    waiting.push(fold.content.firstElementChild.cloneNode(true));
  }
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) waiting.length = 0;
  if (!playground.querySelector(".folding")) playNext();
});
