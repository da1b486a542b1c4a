// Pages poll: each open event stream would hold one of the server's few threads.

const PATIENCE_MS = 8000;

function showOffline(offline) {
  let notice = document.querySelector(".offline");
  if (!offline) return notice?.remove();
  if (notice) return;
  notice = Object.assign(document.createElement("p"), { className: "offline problem", role: "alert" });
  notice.textContent = "The laptop is not answering. Nothing is lost, and this page keeps trying.";
  document.body.append(notice);
}

/**
 * Calls `onChange(json)` with the first answer from `url`, and with each that differs. If that gives false, it is
 * called again next time. Returns a stop function.
 */
export function poll(url, onChange, everyMs = 1000) {
  let last, timer, stopped = false, failures = 0;

  async function ask() {
    let answer;
    try {
      const response = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE_MS) });
      answer = { status: response.status, text: await response.text() };
    } catch {
      answer = { status: 0 };
    }
    if (stopped) return;
    failures = answer.status === 200 ? 0 : failures + 1;
    showOffline(failures > 2);
    // Deleted, or the key was withdrawn: the page itself says which.
    if ([403, 404].includes(answer.status) && last !== undefined) return location.reload();
    if (answer.status === 200 && answer.text !== last) {
      if ((await onChange(JSON.parse(answer.text))) !== false) last = answer.text;
    }
  }

  async function tick() {
    try {
      if (!document.hidden) await ask();
    } finally {
      if (!stopped) timer = setTimeout(tick, everyMs);
    }
  }

  tick();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
