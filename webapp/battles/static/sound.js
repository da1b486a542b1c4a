// A battle's sounds, which are made here and not recorded; its speech; and the one mute for both.

const VOLUME = 0.5;
const muteButton = document.querySelector("#mute");
const isMuted = () => localStorage.muted === "true";
let audio, speaker, noise;

/** Browsers allow sound only after a tap or a key, and Safari only if it is first asked for during one. */
function wake() {
  if (isMuted() || !globalThis.AudioContext) return;
  if (!audio) {
    audio = new AudioContext();
    speaker = new GainNode(audio, { gain: VOLUME });
    speaker.connect(audio.destination);
    noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    noise.getChannelData(0).forEach((_, index, samples) => (samples[index] = 2 * Math.random() - 1));
    globalThis.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  }
  audio.resume();
}

/** Plays `source` through `filters` from `at` seconds on, dying away over `seconds`. */
function strike(source, filters, { at = 0, seconds, gain = 0.4 }) {
  const start = audio.currentTime + at, fade = new GainNode(audio, { gain: 0 });
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(gain, start + 0.012);
  fade.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  [...filters, fade, speaker].reduce((from, to) => from.connect(to), source);
  source.start(start);
  source.stop(start + seconds);
}

function glide(frequency, toHz, { at = 0, seconds }) {
  frequency.setValueAtTime(frequency.value, audio.currentTime + at);
  frequency.exponentialRampToValueAtTime(toHz, audio.currentTime + at + seconds);
}

function tone(type, fromHz, toHz, timing) {
  const oscillator = new OscillatorNode(audio, { type, frequency: fromHz });
  glide(oscillator.frequency, toHz, timing);
  strike(oscillator, [], timing);
}

function hiss(type, fromHz, toHz, timing) {
  const filter = new BiquadFilterNode(audio, { type, frequency: fromHz });
  glide(filter.frequency, toHz, timing);
  strike(new AudioBufferSourceNode(audio, { buffer: noise, loop: true }), [filter], timing);
}

function tune(type, notesHz, { at = 0, every, gain = 0.25 }) {
  notesHz.forEach((hz, index) => {
    const seconds = every * (index === notesHz.length - 1 ? 5 : 1.8);
    tone(type, hz, hz, { at: at + index * every, seconds, gain });
  });
}

function thump() {
  tone("sine", 220, 45, { seconds: 0.3, gain: 1 });
  hiss("lowpass", 4000, 400, { seconds: 0.2, gain: 0.7 });
}

function limbHit() {
  thump();
  tone("triangle", 260, 620, { at: 0.25, seconds: 0.3 });
}

const SOUNDS = {
  fold() {
    hiss("bandpass", 700, 3200, { at: 0.05, seconds: 0.6, gain: 0.5 });
    tone("square", 1900, 1200, { at: 0.58, seconds: 0.04, gain: 0.2 });
  },
  drum: () => hiss("bandpass", 420, 260, { seconds: 0.09, gain: 0.45 }),
  shoot: () => hiss("bandpass", 4200, 900, { seconds: 0.4, gain: 0.6 }),
  hit() {
    thump();
    tone("triangle", 880, 330, { at: 0.35, seconds: 0.55, gain: 0.3 });
  },
  arm: limbHit,
  leg: limbHit,
  kill() {
    thump();
    hiss("highpass", 3000, 6000, { seconds: 0.9, gain: 0.35 });
    tone("sawtooth", 700, 90, { at: 0.2, seconds: 0.55, gain: 0.22 });
    tone("sine", 120, 35, { at: 0.72, seconds: 0.4, gain: 1 });
    tune("square", [523, 659, 784, 1047], { at: 0.9, every: 0.09, gain: 0.12 });
  },
  mine() {
    tone("sine", 110, 25, { seconds: 1.1, gain: 1 });
    hiss("lowpass", 2500, 80, { seconds: 1.4, gain: 1 });
  },
  near() {
    hiss("bandpass", 3500, 700, { seconds: 0.3, gain: 0.6 });
    tone("sine", 900, 1700, { at: 0.25, seconds: 0.2 });
    tone("sine", 1700, 600, { at: 0.42, seconds: 0.5 });
  },
  miss: () => tune("triangle", [294, 262, 220], { every: 0.17, gain: 0.35 }),
  heal: () => tune("sine", [659, 784, 988, 1319], { every: 0.09 }),
  throw: () => tone("sine", 1200, 160, { seconds: 0.6 }),
  move: () => tune("triangle", [196, 247, 196, 247], { every: 0.16, gain: 0.35 }),
  victory: () => tune("square", [392, 392, 392, 523, 659, 523, 659, 784], { every: 0.13, gain: 0.12 }),
};

export function playSound(name) {
  if (!isMuted() && audio?.state === "running") SOUNDS[name]();
}

/** Says the words in place of whatever is being said. */
export function speak(words) {
  globalThis.speechSynthesis?.cancel();
  if (isMuted() || !words) return;
  globalThis.speechSynthesis?.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en" }));
}

function showMute() {
  muteButton.setAttribute("aria-pressed", isMuted());
  if (speaker) speaker.gain.value = isMuted() ? 0 : VOLUME;
  if (isMuted()) speak("");
}

muteButton.addEventListener("click", () => {
  localStorage.muted = !isMuted();
  showMute();
});
// Another tab of this browser may have pressed it.
addEventListener("storage", showMute);
for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, wake);
showMute();
