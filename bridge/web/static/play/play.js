// A seat or a console. The bridge words and decides everything: this shows it, and sends lines back.
import { morph, reset } from "./morph.js";
import { glide, places } from "./motion.js";
import { sound } from "./sound.js";
import { perform, tell, tempo } from "./story.js";

const $ = (id) => document.getElementById(id);
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const { path, turn, unsent } = $("main").dataset;
const title = document.title;
const isSeat = $("page").matches(".seat");

const POLL_MS = 16000;
const SEND_MS = 8000;
const RETRY_MS = 1000;
const URGENT_MS = 30000;
// A click this soon after a question appears was aimed at what was there before,
// and so was each that follows it as quickly.
const SETTLE_MS = 400;
// The bots wait this long for one who is reading the goal.
const INTRO_MS = 20000;

let state = JSON.parse($("main").dataset.state);
state.received = performance.now();
// The page shows `state`. Those that the bridge has sent since wait in `coming`, up to `latest`.
const coming = [];
let latest = state, askedAt = -Infinity;
let sending = false, polling, refusalTimer, opener;

async function post(route, body, signal) {
  const reply = await fetch(`${path}/${route}`, { method: "POST", body: JSON.stringify(body), signal });
  // The page that says why comes in place of this one, secrets and all.
  if (reply.status === 410) location.reload();
  return reply;
}

// What the bridge says

function receive(next) {
  if (next.language !== state.language) location.reload();
  next.received = performance.now();
  // A pause waits for nothing. Nor may the telling use up much of a clock that runs.
  const isUrgent = !isSeat || document.hidden || next.pause !== latest.pause || coming.length > 5;
  if (isUrgent) tempo.rush();
  else if (next.asked && next.clock?.runs || coming.filter((it) => it.steps.length).length > 1) tempo.hurry();
  latest = next;
  $("page").classList.toggle("stale", isSeat && isStale());
  if (coming.push(next) === 1) catchUp();
  document.dispatchEvent(new Event("heard"));
}

const isStale = () => latest.shown !== state.shown || (state.asked && !latest.asked);

async function catchUp() {
  for (; coming.length; coming.shift()) {
    const next = coming[0], page = document.createElement("template");
    page.innerHTML = next.html;
    try {
      if (isSeat) await perform(next.steps, page.content);
    } catch (error) {
      reportError(error);
    }
    show(next);
  }
  tempo.relax();
  if (polling.behind) polling.abort("anew");
}

function show(next) {
  const before = places(), newest = $("log").firstElementChild?.dataset.key, panels = openPanels();
  const focus = document.activeElement, wasAsked = state.asked, isNew = next.shown !== state.shown;
  morph($("live"), next.html);
  state = next;
  $("page").classList.toggle("stale", isSeat && isStale());
  if (isNew || !next.asked) $("step").replaceChildren();
  // One that has opened by itself takes the place of the reader's.
  showPanel(openPanels().find((panel) => !panels.includes(panel)) ?? openPanels().at(-1));
  if (next.asked && (isNew || !wasAsked)) ask();
  else if (!focus.isConnected) $("now").focus({ preventScroll: true });
  if (isSeat) tell($("log"));
  else if ($("log").firstElementChild?.dataset.key !== newest) $("spoken").textContent = $("log").firstElementChild.textContent;
  glide(before);
  // A picture that failed, as the bridge restarted, say, is asked for again.
  const picture = document.querySelector(".track img");
  if (picture?.complete && !picture.naturalWidth) picture.setAttribute("src", picture.getAttribute("src"));
  paint();
  document.dispatchEvent(new Event("shown"));
}

function ask() {
  askedAt = performance.now();
  if (isStale()) return;
  sound("snl-turn");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  const isBusy = document.activeElement.matches("input, select") || $("reply").querySelector("[data-do^=gr], form");
  if (isBusy) return;
  closeSheet();
  // The card and not its first button, or a stray Enter would answer.
  $("now").focus({ preventScroll: true });
}

const openPanels = () => [...document.querySelectorAll("dialog[open]")];

// Closes the others, or all if there is none.
function showPanel(wanted) {
  for (const panel of document.querySelectorAll("dialog")) panel.open = panel === wanted;
  for (const button of document.querySelectorAll("button[data-panel]")) {
    button.hidden = !$(button.dataset.panel);
    button.setAttribute("aria-expanded", button.dataset.panel === wanted?.id);
  }
}

function togglePanel(panel) {
  const hadFocus = document.activeElement.closest("dialog");
  closeSheet();
  showPanel(panel?.open ? null : panel);
  if (polling.behind) polling.abort("anew");
  if (panel?.open) panel.focus();
  else if (hadFocus) $("now").focus({ preventScroll: true });
}

function paint() {
  document.title = state.asked ? `● ${turn} · ${title}` : title;
  if ($("stop")) Object.assign($("stop"), { hidden: !state.poses, className: state.posing ? "" : "quiet" });
  const clock = $("clock");
  clock.hidden = !state.clock || !$("offline").hidden;
  if (clock.hidden) return;
  const { seconds, left, runs } = state.clock;
  const now = Math.max(0, Math.min(seconds, left - (runs ? (performance.now() - state.received) / 1000 : 0)));
  clock.textContent = Math.ceil(now);
  clock.style.setProperty("--left", now / seconds);
  clock.classList.toggle("hurry", runs && now <= 5);
}

async function follow() {
  for (let failures = 0; ;) {
    polling = new AbortController();
    const timer = setTimeout(() => polling.abort("silent"), POLL_MS);
    try {
      const isReading = Boolean($("intro")?.open) && performance.now() < INTRO_MS;
      const behind = (polling.behind = coming.length > 0 || isReading);
      const poll = { cursor: failures ? "" : latest.cursor, shown: state.shown, behind, visible: !document.hidden };
      const reply = await post("poll", poll, polling.signal);
      if (!reply.ok) throw new Error(reply.statusText);
      const next = await reply.json();
      failures = 0;
      $("offline").hidden = true;
      receive(next);
      // What takes no time to show is shown before the next poll says how far the page has got.
      await sleep(0);
      if (next.rest && !polling.signal.aborted) await Promise.race([sleep(next.rest * 1000), new Promise((wake) => (polling.signal.onabort = wake))]);
    } catch (error) {
      if (polling.signal.reason === "anew") continue;
      $("offline").hidden = ++failures < 2 && polling.signal.reason !== "silent";
      await sleep(Math.min(failures, 3) * RETRY_MS);
    } finally {
      clearTimeout(timer);
    }
  }
}

// What the reader does

function refuse(text) {
  clearTimeout(refusalTimer);
  Object.assign($("refusal"), { textContent: text, hidden: !text });
  refusalTimer = setTimeout(() => ($("refusal").hidden = true), 4000 + 50 * text.length);
}

function closeSheet() {
  const hadFocus = $("sheet").contains(document.activeElement);
  $("sheet").hidden = true;
  $("reply").replaceChildren();
  if (hadFocus) (opener?.isConnected ? opener : $("now")).focus({ preventScroll: true });
}

function showReply({ refusal, html, step }, shown) {
  refuse(refusal);
  if (refusal && !html && $("reply").querySelector("form")) return;
  const from = document.activeElement, wasOpen = !$("sheet").hidden;
  closeSheet();
  if (step && shown !== state.shown) return;
  $("step").innerHTML = step ? html : "";
  if (step) {
    askedAt = performance.now();
    $("now").focus();
  } else if (html) {
    if (!wasOpen) opener = from;
    $("reply").innerHTML = html;
    $("sheet").hidden = false;
    ($("reply").querySelector("input") ?? $("sheet")).focus();
  } else if (!from.isConnected) $("now").focus({ preventScroll: true });
}

// Returns whether the table took it. Only a Pause or a Stop is sent again, as twice does no harm.
async function send(line, question = 0, urgent = false) {
  if (sending && !urgent) return false;
  const body = { line, question, shown: state.shown, pause: state.pause }, began = performance.now();
  const heard = new Promise((wake) => document.addEventListener("heard", wake, { once: true }));
  sending = true;
  try {
    do {
      const reply = await post("do", body, AbortSignal.timeout(SEND_MS)).catch(() => null);
      if (reply?.ok) {
        const answer = await reply.json();
        showReply(answer, body.shown);
        if (!answer.html) await Promise.race([heard, sleep(RETRY_MS)]);
        return !answer.refusal;
      }
      refuse(reply?.status < 500 ? await reply.text() : unsent);
    } while (urgent && performance.now() - began < URGENT_MS && (await sleep(RETRY_MS), true));
    return false;
  } finally {
    sending = false;
  }
}

function press(button) {
  const { do: line, question, urgent } = button.dataset;
  const isAnswer = button.closest("#question, #step, .stage, .hand");
  if ((isAnswer || button.closest(".now.asked")) && isSeat && isStale()) return;
  if (isAnswer && performance.now() - askedAt < SETTLE_MS) askedAt = performance.now();
  else send(line, Number(question ?? 0), urgent !== undefined);
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  const panel = event.target.closest("[data-panel]")?.dataset.panel;
  const isOutside = !isSeat && !$("sheet").hidden && !event.target.closest("#sheet, .bar");
  if (isOutside || button?.matches("#sheet .close")) closeSheet();
  else if (panel || button?.matches(".close")) togglePanel(panel && $(panel));
  else if (button?.dataset.do) press(button);
  else if (button?.dataset.copy) {
    $(button.dataset.copy).select();
    const copied = await navigator.clipboard?.writeText($(button.dataset.copy).value).then(() => true, () => false);
    if (copied || document.execCommand("copy")) refuse(button.dataset.done);
  }
});

document.addEventListener("change", async ({ target }) => {
  if ("send" in target.dataset && !(await send(target.value))) reset(target);
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, { before } = form.dataset;
  const input = form.querySelector("input"), typed = input.value.trim().replace(/^\/?gr\s+/i, "");
  if ((await send(`${before} ${typed}`)) || input.type === "number") form.reset();
});

// A figure that was typed and not sent must not pass for the game's.
document.addEventListener("focusout", ({ target, relatedTarget }) => {
  const form = target.form?.querySelector("[type=number]") && target.form;
  if (form && relatedTarget?.form !== form) form.reset();
});

// Safari gives a button no focus, so a press on ✓ would look like leaving the figure.
document.addEventListener("mousedown", (event) => {
  if (event.target.matches("[type=number] + button")) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return $("sheet").hidden ? togglePanel() : closeSheet();
  if (event.target.matches("select") && event.key.startsWith("Arrow") && event.target.showPicker) {
    // Or each value on the way would be sent, and announced.
    event.preventDefault();
    return event.target.showPicker();
  }
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const open = [$("reply"), $("step"), $("now")].find((part) => part.querySelector(".choices button"));
  const button = /^[1-9]$/.test(event.key)
    ? open?.querySelectorAll(".choices button")[event.key - 1]
    : document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]:not([hidden])`);
  if (button) press(button);
});

document.addEventListener("visibilitychange", () => polling.abort("anew"));
showPanel(openPanels().at(-1));
if (isSeat && !state.opening) tell($("log"));
setInterval(paint, 200);
paint();
follow();
