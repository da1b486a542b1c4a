// Shows how a pasted roster is read, before anyone is added.

const PAUSE_MS = 250;
const roster = document.querySelector("[name=roster]");
const preview = document.querySelector("output.roster");
let timer;

async function showNames() {
  const asked = roster.value;
  const response = await fetch("/api/roster", { method: "POST", body: JSON.stringify({ roster: asked }) });
  const { players, error } = await response.json();
  if (asked !== roster.value) return;
  const count = `${players?.length} ${players?.length === 1 ? "player" : "players"}`;
  preview.textContent = error ?? (players.length ? `${count}: ${players.join(" · ")}` : "");
}

roster.addEventListener("input", () => {
  clearTimeout(timer);
  // Sending the form will say so if the laptop is away.
  timer = setTimeout(() => showNames().catch(() => {}), PAUSE_MS);
});
