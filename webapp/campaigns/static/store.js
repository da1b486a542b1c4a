// Adds up the army as it is chosen. The laptop checks it again when it is bought.

const form = document.querySelector("#counter");
const shelves = [...form.querySelectorAll("[data-price]")].map((item) => ({
  item,
  price: Number(item.dataset.price),
  input: item.querySelector("input[type=number]"),
  get count() {
    return Math.min(Math.max(Math.trunc(this.input.valueAsNumber) || 0, 0), this.input.max);
  },
}));

function verdict(left) {
  const points = `${Math.abs(left)} ${Math.abs(left) === 1 ? "point" : "points"}`;
  if (left < 0) return `${points} too dear`;
  const fights = shelves.some((shelf) => shelf.count && "fights" in shelf.item.dataset);
  return fights ? `${points} left` : `${points} left. Pick a fighter.`;
}

function addUp() {
  const left = shelves.reduce((points, shelf) => points - shelf.count * shelf.price, Number(form.dataset.points));
  const soldiers = shelves.reduce((sum, shelf) => sum + shelf.count * ("soldier" in shelf.item.dataset), 0);
  for (const { item, price, input, count } of shelves) {
    const isFull = "soldier" in item.dataset ? soldiers >= form.dataset.mostSoldiers : count >= input.max;
    item.classList.toggle("chosen", count > 0);
    // Not `disabled`, which would throw the keyboard's focus off the button.
    item.querySelector("[data-step='-1']").ariaDisabled = count === 0;
    item.querySelector("[data-step='1']").ariaDisabled = price > left || isFull;
  }
  const pictures = shelves.flatMap(({ item, count }) => Array(count).fill(item.querySelector(".art")));
  form.querySelector(".army").replaceChildren(...pictures.map((picture) => picture.cloneNode(true)));
  form.querySelector("output").textContent = verdict(left);
  form.querySelector(".problem")?.remove();
}

form.addEventListener("input", addUp);
form.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button || button.ariaDisabled === "true") return;
  const shelf = shelves.find(({ item }) => item.contains(button));
  shelf.input.value = shelf.count + Number(button.dataset.step);
  addUp();
});
addUp();
