import { startBattle } from "../send.js";

document.querySelector("#demo").addEventListener("click", () => {
  startBattle("/api/battles/demo", {}, "Reading the first photo…");
});

document.querySelector("#first-battle")?.addEventListener("click", () => {
  startBattle("/api/battles", { rules: "starter" }, "Starting…");
});
