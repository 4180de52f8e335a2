import { $, follow, say, swapper } from "./follow.js";

const HURRY_SECONDS = 10;
const swap = swapper($("board"));
let question, heard, panel;

function tick() {
  const waiting = question?.seconds_left != null;
  $("clock").hidden = !waiting;
  if (!waiting) return;
  const passed = question.counting ? (performance.now() - heard) / 1000 : 0;
  const left = Math.max(0, question.seconds_left - passed);
  say("seconds", String(Math.ceil(left)));
  $("clock").style.setProperty("--left", left / question.seconds);
  $("clock").classList.toggle("hurry", left <= HURRY_SECONDS);
}

function show(state) {
  say("game", state.game.title);
  say("headline", state.headline);
  // The bridge has escaped it.
  if (state.html !== panel) $("panel").innerHTML = panel = state.html;
  question = state.question;
  heard = performance.now();
  tick();
  swap(state.picture);
}

function connected(is) {
  $("line").hidden = false;
  $("line").className = `badge ${is ? "good" : "warn"}`;
  say("line", is ? "Live" : "Reconnecting");
  if (!is) question = null;
  tick();
}

follow(show, connected);
setInterval(tick, 250);
