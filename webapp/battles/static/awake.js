// Keeps the screen on while a battle is open. Browsers allow that only on HTTPS and on the laptop itself.

let wanted = false;
let lock = Promise.resolve();

function update() {
  lock = lock.then((held) => {
    if (!wanted || document.hidden) return held?.release();
    return held && !held.released ? held : navigator.wakeLock?.request("screen");
  }).catch(() => {}); // A phone that is saving its battery may refuse.
}

export function keepAwake(on = true) {
  wanted = on;
  update();
}

// The browser drops the lock whenever the page is hidden, and Safari gives one only after a tap.
document.addEventListener("visibilitychange", update);
document.addEventListener("click", update);
