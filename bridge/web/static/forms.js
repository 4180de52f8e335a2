// Sends every form of the host's pages without leaving the page, so that nothing typed is lost:
// not to another button, a mistake, a lost connection or the Back button.
// The bridge answers with a whole page, as it does to a browser that runs no scripts.
"use strict";

const SEND_MS = 120000;
const SILENCE = "The bridge did not answer, so this may not have been done.";
let shownVenue = document.querySelector("meta[name=venue]").content;
let shownPath = location.pathname;
let sending = Promise.resolve();

function editable(form) {
  return [...form.querySelectorAll("input, select, textarea")].filter((it) => it.type !== "hidden" && !it.readOnly);
}

function isEdited(control) {
  if (control.files) return control.files.length > 0;
  if (control.options) return [...control.options].some((it) => it.selected !== it.defaultSelected);
  if (["checkbox", "radio"].includes(control.type)) return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

function holdsTyping(form) {
  return "unsaved" in form.dataset || editable(form).some(isEdited);
}

function hasUnsaved() {
  return [...document.forms].some((form) => holdsTyping(form) && !form.querySelector("[type=search]"));
}

function twinOf(form) {
  return [...document.forms].find((other) => form.dataset.form && other.dataset.form === form.dataset.form);
}

function complain(form, text) {
  document.querySelectorAll("main > .notice, .unsent").forEach((old) => old.remove());
  const notice = Object.assign(document.createElement("p"), { className: "notice bad unsent", role: "alert" });
  notice.textContent = `${text}${holdsTyping(form) ? " What you typed is still here." : ""}`;
  // Not inside a part that is about to be refreshed.
  const place = form.closest("[data-refresh]") ?? form;
  if (place.isConnected) place.before(notice);
  else document.querySelector("main").prepend(notice);
  notice.scrollIntoView({ block: "center" });
}

// Puts the answer on show, and puts back into it each other form that holds typing.
function show(page, reply, form, target) {
  const venue = reply.headers.get("Snl-Venue");
  const kept = [...document.forms].filter((other) => other !== form && venue === shownVenue && holdsTyping(other));
  const openBefore = kept.filter((other) => other.closest("details")?.open);
  document.title = page.title;
  document.body.replaceWith(page.body);
  for (const other of kept) {
    twinOf(other)?.replaceWith(other);
    if (openBefore.includes(other)) other.closest("details").open = true;
  }
  const again = twinOf(form);
  if (again && !reply.ok && editable(again).length) {
    again.dataset.unsaved = "";
    // The bridge never sends a key back.
    for (const key of form.querySelectorAll("[data-secret]")) again.elements[key.name].value = key.value;
  }
  const address = reply.redirected ? new URL(reply.url) : target;
  history[address.pathname === shownPath ? "replaceState" : "pushState"](null, "", address);
  shownPath = address.pathname;
  shownVenue = venue;
  document.dispatchEvent(new Event("shown"));
  const notice = document.querySelector("main > .notice");
  const sight = notice ?? document.getElementById(target.hash.slice(1)) ?? document.querySelector("main");
  sight.tabIndex = -1;
  sight.focus({ preventScroll: true });
  if (notice) scrollTo(0, 0);
  else sight.scrollIntoView();
}

// After a new login in another tab, this page's forms need that login's token.
async function renewToken(fields) {
  const reply = await fetch(shownPath, { signal: AbortSignal.timeout(SEND_MS) });
  if (reply.headers.get("Snl-Venue") !== shownVenue) return false;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const token = page.querySelector("[name=csrf]")?.value;
  for (const field of document.querySelectorAll("[name=csrf]")) field.value = token;
  fields.set("csrf", token);
  return true;
}

async function send(form, fields) {
  const target = new URL(form.getAttribute("action"), location);
  const post = () => fetch(target, { method: "POST", body: fields, signal: AbortSignal.timeout(SEND_MS) });
  let reply, page;
  try {
    reply = await post();
    if (reply.status === 403 && !reply.redirected && await renewToken(fields)) reply = await post();
    page = new DOMParser().parseFromString(await reply.text(), "text/html");
  } catch {
    return complain(form, SILENCE);
  }
  if (reply.redirected && reply.status === 403) {
    form.remove(); // It has logged this browser out, and must not count as unsaved.
    return location.replace(reply.url);
  }
  if (page.querySelector("main.host")) return show(page, reply, form, target);
  const loggedOut = reply.status === 403 && "You are not logged in. Log in again in another tab, and then press the button again.";
  complain(form, page.querySelector("[role=alert]")?.textContent || loggedOut || SILENCE);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || form.target) return;
  event.preventDefault();
  if (form.inert || (form.dataset.sure && !confirm(form.dataset.sure))) return;
  const fields = new FormData(form, event.submitter);
  form.inert = true;
  sending = sending.then(() => send(form, fields)).catch(reportError).finally(() => { form.inert = false; });
});

addEventListener("popstate", () => {
  if (location.pathname !== shownPath) location.reload();
});

addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});
