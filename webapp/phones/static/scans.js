// Says when a phone has got through, and opens the help if none does.

import { poll } from "/static/poll.js";

const PATIENCE_MS = 30_000;
const status = document.querySelector("#scans");

if (status) {
  const timer = setTimeout(() => {
    status.textContent = "No phone has connected yet. If you have scanned the code, try the steps below.";
    document.querySelector("#help").open = true;
  }, PATIENCE_MS);

  let before;
  poll(status.dataset.poll, ({ scans }) => {
    before ??= scans;
    if (scans <= before) return;
    clearTimeout(timer);
    status.classList.add("connected");
    status.textContent = scans - before === 1 ? "✓ A phone has connected." : `✓ ${scans - before} phones have connected.`;
  });
}
