// The trial of the house rules on the page, a few battles a request.
import { houseRules } from "../battles/rules_editor.js";
import { element, post } from "../send.js";

const BATTLES_A_PRESS = 200;
const VERDICTS = { fair: "✓ Fair", strong: "▲ Too strong", weak: "▼ Too weak", unsure: "Too close to say" };

const [button, status, progress, table] = ["button", "[role=status]", "progress", "table"].map((selector) =>
  document.querySelector(`#fairness ${selector}`),
);
let trial = { rules: null, results: [] };

function row([name, { wins_percent: wins, interval, verdict }]) {
  const figures = wins === null
    ? ["", "", "Not tried yet"]
    : [`${Math.round(wins)}%`, `${interval.map(Math.round).join("–")}%`, VERDICTS[verdict]];
  const line = element("tr", { className: verdict });
  line.append(element("th", { scope: "row", textContent: name.replace(/(^|\s)\S/g, (first) => first.toUpperCase()) }));
  line.append(...figures.map((textContent) => element("td", { textContent })));
  return line;
}

function tell(words, className = "") {
  Object.assign(status, { textContent: words, className });
}

async function fight(own) {
  progress.max = own.results.length + BATTLES_A_PRESS;
  while (own.results.length < progress.max) {
    progress.value = own.results.length;
    const reply = await post("/api/fairness", own);
    if (own !== trial) return;
    if (reply.error) throw new RangeError(reply.error);
    own.results = reply.results;
    table.tBodies[0].replaceChildren(...Object.entries(reply.kinds).map(row));
    table.hidden = false;
  }
  tell(`After ${own.results.length} battles. More battles narrow the ranges.`);
  button.textContent = "Fight more battles";
}

button.addEventListener("click", async () => {
  button.disabled = true;
  progress.hidden = false;
  tell("The Robots are fighting…");
  try {
    const own = trial;
    own.rules ??= await houseRules();
    await fight(own);
  } catch (error) {
    tell(error.message, "problem");
  }
  button.disabled = false;
  progress.hidden = true;
});

// The figures are about the rules as they were.
function forget() {
  trial = { rules: null, results: [] };
  table.hidden = true;
  button.textContent = "Try them out";
  tell("");
}

document.querySelector("#rules").addEventListener("rules-changed", forget);
