import { $, fill, follow, say, swapper } from "./follow.js";

const HURRY_SECONDS = 10;
const swap = swapper($("board"), $("late"));
let question, heard, silent, live;

function tick() {
  const waiting = live && !silent && question?.seconds_left != null;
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
  fill("panel", state.html);
  fill("legend", state.legend_html);
  ({ question, silent } = state);
  $("silent").hidden = !silent;
  heard = performance.now();
  tick();
  swap(state.picture);
}

function connected(is) {
  live = is;
  const how = !live ? "lost" : silent ? "silent" : "live";
  $("line").hidden = false;
  $("line").className = `badge ${how === "live" ? "good" : "warn"}`;
  say("line", $("line").dataset[how]);
  tick();
}

follow(show, connected);
setInterval(tick, 250);
