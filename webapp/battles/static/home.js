import { startBattle } from "../send.js";

document.querySelector("#demo").addEventListener("click", () => {
  startBattle("/api/battles/demo", {}, "Reading the first photo…");
});
