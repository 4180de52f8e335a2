// The board's own sounds. A browser plays none until its reader has pressed something.

const button = document.getElementById("mute");
const clips = new Map();
const LATE_MS = 600;
let speaker;

const isMuted = () => !button || button.getAttribute("aria-pressed") === "true";

function clip(name) {
  const load = async () => speaker.decodeAudioData(await (await fetch(`/static/${name}.wav`)).arrayBuffer());
  if (!clips.has(name)) clips.set(name, load().catch(() => void clips.delete(name)));
  return clips.get(name);
}

export async function sound(name) {
  if (!name || !speaker || isMuted()) return;
  const asked = performance.now(), buffer = await clip(name);
  if (!buffer || speaker.state !== "running" || performance.now() - asked > LATE_MS) return;
  const source = new AudioBufferSourceNode(speaker, { buffer });
  source.connect(new GainNode(speaker, { gain: 0.5 })).connect(speaker.destination);
  source.start();
}

function wake() {
  if (isMuted()) return;
  (speaker ??= new AudioContext()).resume();
  clip("snl-roll");
}

button?.setAttribute("aria-pressed", localStorage.getItem("muted") === "true");
button?.addEventListener("click", () => {
  button.setAttribute("aria-pressed", !isMuted());
  localStorage.setItem("muted", isMuted());
});
document.addEventListener("click", wake);
document.addEventListener("keydown", wake);
