// Counts the round's clock down on the big screen, and rings at the end.

const LAST_MINUTE_S = 60;
const BELL = { pitchesHz: [784, 988, 1175, 1568], gapS: 0.25, ringS: 1.5 };
// The page gives the time that is left, so this device's own clock need not be right.
const firstSeenMs = new WeakMap();
let wasTicking = false;

function ring() {
  const sound = new AudioContext();
  BELL.pitchesHz.forEach((frequency, index) => {
    const at = sound.currentTime + index * BELL.gapS;
    const tone = new OscillatorNode(sound, { frequency, type: "triangle" });
    const loudness = new GainNode(sound, { gain: 0 });
    loudness.gain.setValueAtTime(0.4, at).exponentialRampToValueAtTime(0.001, at + BELL.ringS);
    tone.connect(loudness).connect(sound.destination);
    tone.start(at);
    tone.stop(at + BELL.ringS);
  });
}

function tick() {
  const clock = document.querySelector(".clock");
  if (!clock) return;
  if (!firstSeenMs.has(clock)) firstSeenMs.set(clock, Date.now());
  const goneS = "running" in clock.dataset ? (Date.now() - firstSeenMs.get(clock)) / 1000 : 0;
  const leftS = Math.max(0, Math.ceil(clock.dataset.leftS - goneS));
  clock.textContent = leftS ? `${Math.floor(leftS / 60)}:${String(leftS % 60).padStart(2, "0")}` : "Pencils down!";
  clock.dataset.stage = !leftS ? "over" : leftS <= LAST_MINUTE_S ? "ending" : "";
  if (wasTicking && !leftS) ring();
  wasTicking = leftS > 0;
}

document.querySelector("[data-full-screen]").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
});

new MutationObserver(tick).observe(document.querySelector(".big-screen"), { childList: true });
setInterval(tick, 250);
tick();
