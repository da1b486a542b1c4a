// Adds up each line of the slips as it is typed. The laptop checks them again when they are bought.

function addUp(line) {
  const boxes = [...line.querySelectorAll("[data-price]")];
  const cost = boxes.reduce((sum, box) => sum + (box.valueAsNumber || 0) * box.dataset.price, 0);
  const left = line.dataset.points - cost;
  line.classList.toggle("too-dear", left < 0);
  line.querySelector("small").textContent = left < 0 ? `${-left} too dear` : `${left} left`;
}

for (const line of document.querySelectorAll("[data-points]")) {
  line.addEventListener("input", () => addUp(line));
  addUp(line);
}
