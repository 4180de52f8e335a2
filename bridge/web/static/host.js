// Comforts for the host's pages: copying, local times, and keeping what they say up to date.
"use strict";

const REFRESH_MS = 2000;
const PATIENCE_MS = 8000;

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  button.dataset.words ??= button.textContent;
  let copied = true;
  try {
    await navigator.clipboard.writeText(source.value);
  } catch {
    // Without HTTPS there is no clipboard object.
    source.closest("details")?.setAttribute("open", "");
    source.select();
    copied = document.execCommand("copy");
    if (copied) button.focus();
  }
  button.textContent = copied ? `✓ ${button.dataset.words.replace("Copy", "Copied")}` : "Press Ctrl+C";
  setTimeout(() => { button.textContent = button.dataset.words; }, 2500);
}

function selectLine(number) {
  const editor = document.getElementById("text");
  const lines = editor.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  editor.scrollTop = (number - 3) * editor.scrollHeight / lines.length;
}

document.addEventListener("click", (event) => {
  const { copy: source, line } = event.target.dataset;
  if (source) copy(event.target);
  if (line) {
    event.preventDefault();
    selectLine(Number(line));
  }
});

document.addEventListener("input", ({ target }) => {
  const most = Number(target.form?.dataset.most);
  if (!most) return;
  const size = target.files ? target.files[0]?.size : new Blob([target.value]).size;
  if (size > most && target.files) {
    target.value = "";
    alert("That file is over 1 MB, the most that is read.");
  } else {
    target.setCustomValidity(size > most ? "This is over 1 MB, the most that is read." : "");
  }
});

function spellTime(date) {
  return date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

function localiseTimes() {
  for (const time of document.querySelectorAll("time[data-seconds]")) {
    time.textContent = spellTime(new Date(time.dataset.seconds * 1000));
  }
}

// Returns the part's fresh text, or throws why there is none.
async function fetchPart(part) {
  const silence = "The bridge is not answering. Check that it is still running.";
  const reply = await fetch(part.dataset.refresh, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  if (reply?.status === 403) throw new Error("You are no longer logged in.");
  if (!reply?.ok) throw new Error(silence);
  if (reply.headers.get("Snl-Venue") !== shownVenue) throw new Error("This browser has gone over to another venue.");
  return reply.text().catch(() => { throw new Error(silence); });
}

function showUnknown(part, why, since) {
  part.querySelector(".lost")?.remove();
  const notice = Object.assign(document.createElement("p"), { className: "notice bad lost" });
  notice.textContent = `${why} This page was last up to date on ${spellTime(since)}.`;
  part.prepend(notice);
  part.querySelectorAll(".waiting").forEach((line) => line.remove());
  for (const badge of part.querySelectorAll("[data-status]")) {
    Object.assign(badge, { className: "badge", textContent: "Unknown" });
  }
}

async function keepFresh(part) {
  const connected = () => Number(part.querySelector("[data-connected]")?.dataset.connected);
  const atFirst = connected();
  let shown = "", since = new Date();
  for (;;) {
    await new Promise((wake) => setTimeout(wake, REFRESH_MS));
    if (!part.isConnected) return;
    if (document.hidden) continue;
    try {
      const html = await fetchPart(part);
      since = new Date();
      if (html !== shown) part.innerHTML = shown = html;
      localiseTimes();
    } catch ({ message }) {
      if (message !== shown) showUnknown(part, shown = message, since);
    }
    // A board has paired, so the steps around the list have moved on too.
    if (part.isConnected && connected() > atFirst && !hasUnsaved()) return location.replace(shownPath);
  }
}

function begin() {
  const sought = document.getElementById(location.hash.slice(1));
  if (sought?.matches("details")) sought.open = true;
  localiseTimes();
  document.querySelectorAll("[data-refresh]").forEach(keepFresh);
}

document.addEventListener("shown", begin);
begin();
