import { $, fill, say, sleep, swapper } from "./follow.js";

const STEP_SECONDS = 1.1;
const PICTURE_SECONDS = 4;
const { path } = $("table").dataset;
const numbers = $("table").dataset.numbers.split(" ");
const last = numbers.length - 1;
const swap = swapper($("board"), $("late"));
let shown = Number($("slider").value);
let wanted = shown;
let loading = null;
let playing = null;

async function load() {
  while (shown !== wanted) {
    const index = wanted;
    const reply = await fetch(`${path}/move.json?move=${numbers[index]}`).catch(() => null);
    const state = reply?.ok && (await reply.json().catch(() => null));
    $("trouble").hidden = Boolean(state);
    if (!state) {
      stop();
      return mark(shown);
    }
    await Promise.race([swap(state.picture), sleep(PICTURE_SECONDS)]);
    say("headline", state.headline);
    fill("panel", state.html);
    fill("legend", state.legend_html);
    $("picture").search = `?move=${state.move}`;
    for (const kind in state.snippets) $(kind).value = state.snippets[kind];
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
  say("play", $("play").dataset.play);
}

async function play() {
  if (playing) return stop();
  const run = (playing = {});
  say("play", $("play").dataset.pause);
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
swap({ url: $("board").getAttribute("src"), alt: $("board").alt }); // It may have been refused.

for (const button of document.querySelectorAll("[data-copy]")) {
  const { idle, done, failed } = button.dataset;
  button.hidden = false;
  button.onclick = async () => {
    $(button.dataset.copy).select();
    // The newer clipboard is only there over HTTPS.
    button.textContent = document.execCommand("copy") ? done : failed;
    await sleep(2);
    button.textContent = idle;
  };
}
