// Steps through a replay without leaving the page, so that each turn is revealed with its sound.
import { fetchPage, notify } from "../send.js";
import { present } from "./live.js";
import { playReveals, skipReveal } from "./reveal.js";

let latestRequest = 0;

async function goTo(address, { revealed }) {
  const request = ++latestRequest;
  skipReveal();
  const { page, error } = await fetchPage(address);
  if (request !== latestRequest) return;
  if (error) return notify([error]);
  history.replaceState(null, "", address);
  present(page, () => revealed);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[rel]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(link.href, { revealed: link.rel === "next" });
});

document.addEventListener("keydown", (event) => {
  const rel = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (!rel || event.altKey || event.metaKey || document.querySelector("dialog[open]")) return;
  document.getElementById(rel)?.click();
});

playReveals(() => true);
