// The form for a new battle, and saving its rules under a name.
import { notify, post, startBattle } from "../send.js";
import { houseRules } from "./rules_editor.js";

const form = document.querySelector("#new-battle");
const saving = document.querySelector("#save-rules");
const inSaving = (selector) => saving.querySelector(selector);
const TAKEN = 409;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { south, north, robot, where } = form.elements;
  const players = { south: south.value, north: north.value, robot: robot.value || null };
  notify();
  try {
    startBattle("/api/battles", { ...players, screen: where.value === "screen", rules: await houseRules() }, "Starting…");
  } catch (error) {
    if (!form.querySelector("[aria-invalid]")) notify([error.message]);
  }
});

async function save(replace) {
  const name = inSaving("[name=rules_name]").value, pin = inSaving("[name=pin]")?.value;
  const reply = await houseRules().then(
    (rules) => post("/api/rule-sets", { name, rules, replace, pin }),
    ({ message }) => ({ error: message }),
  );
  inSaving(".replacing").hidden = !(reply.httpStatus === TAKEN || (replace && reply.error));
  Object.assign(inSaving("[role=status]"), {
    className: reply.error ? "problem" : "",
    textContent: reply.error ?? `✓ Saved. "${reply.name}" can now be chosen for a battle, a campaign or a score.`,
  });
}

saving.addEventListener("click", ({ target, detail }) => target.matches("button") && detail < 2 && save(target.name === "replace"));
saving.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  save(event.target.name === "pin");
});
