import { $, say, sleep, swapper } from "./follow.js";

const STEP_SECONDS = 1.1;
const PICTURE_SECONDS = 4;
const { path } = $("table").dataset;
const numbers = $("table").dataset.numbers.split(" ");
const last = numbers.length - 1;
const swap = swapper($("board"));
let shown = Number($("slider").value);
let wanted = shown;
let loading = null;
let playing = null;

async function load() {
  while (shown !== wanted) {
    const index = wanted;
    const reply = await fetch(`${path}/move.json?move=${numbers[index]}`).catch(() => null);
    $("trouble").hidden = Boolean(reply?.ok);
    if (!reply?.ok) {
      stop();
      return mark(shown);
    }
    const state = await reply.json();
    await Promise.race([swap(state.picture), sleep(PICTURE_SECONDS)]);
    say("headline", state.headline);
    $("panel").innerHTML = state.html; // The bridge has escaped it.
    history.replaceState(null, "", `?move=${state.move}`);
    shown = index;
  }
}

function mark(index) {
  $("slider").value = wanted = Math.max(0, Math.min(index, last));
  say("index", String(wanted));
}

function go(index) {
  mark(index);
  loading ??= load().finally(() => (loading = null));
  return loading;
}

function stop() {
  playing = null;
  say("play", "Play");
}

async function play() {
  if (playing) return stop();
  const run = (playing = {});
  say("play", "Pause");
  for (let next = wanted === last ? 0 : wanted + 1; playing === run && next <= last; next++) {
    await Promise.all([go(next), sleep(STEP_SECONDS)]);
  }
  if (playing === run) stop();
}

const STEPS = { first: () => 0, back: () => wanted - 1, next: () => wanted + 1, last: () => last };
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

function step(name, event) {
  event.preventDefault();
  stop();
  go(STEPS[name]());
}

for (const name in STEPS) $(name).onclick = (event) => step(name, event);
document.onkeydown = (event) => {
  const plain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
  if (plain && event.key in KEYS && !event.target.matches("input, textarea")) step(KEYS[event.key], event);
};
$("slider").oninput = () => {
  stop();
  go(Number($("slider").value));
};
$("play").onclick = play;
$("play").hidden = $("slider").hidden = false;

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.onclick = async () => {
    $(button.dataset.copy).select();
    // The newer clipboard is only there over HTTPS.
    button.textContent = document.execCommand("copy") ? "Copied" : "Now press Ctrl+C";
    await sleep(2);
    button.textContent = "Copy";
  };
}
