// Comforts for the host's pages: copying, asking first, and keeping the boards up to date.
"use strict";

const REFRESH_MS = 2000;
let unsaved = document.querySelector("[data-unsaved]") !== null;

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
  if (target.type !== "search") unsaved = true;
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

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.sure;
  if (question && !confirm(question)) event.preventDefault();
  else unsaved = false;
});

addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});

async function keepFresh(list) {
  const connected = () => Number(list.firstElementChild.dataset.connected);
  let shown = "";
  for (;;) {
    await new Promise((wake) => setTimeout(wake, REFRESH_MS));
    if (document.hidden) continue;
    const reply = await fetch(list.dataset.refresh).catch(() => null);
    if (reply?.status === 403) return;
    const html = reply?.ok ? await reply.text().catch(() => shown) : shown;
    if (html === shown) continue;
    const before = connected();
    list.innerHTML = shown = html;
    // A board has paired, so the steps around the list have moved on too.
    if (connected() > before && !unsaved) location.replace("/host");
  }
}

const sought = document.getElementById(location.hash.slice(1));
if (sought?.matches("details")) sought.open = true;
document.querySelectorAll("[data-refresh]").forEach(keepFresh);
