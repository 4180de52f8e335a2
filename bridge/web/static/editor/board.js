// The hundred spaces: drawing them, and changing them by pointer and keyboard.
"use strict";

const board = (() => {
  const grid = byId("spaces"), cells = {};
  let chosen = 1, drag = null, copied = null, marks = {};

  function place(space) {
    const row = Math.floor((space - 1) / 10), along = (space - 1) % 10;
    return { x: row % 2 ? 9 - along : along, y: 9 - row };
  }

  function spaceAt(x, y) {
    [x, y] = [x, y].map((it) => Math.max(0, Math.min(9, it)));
    return (9 - y) * 10 + (y % 2 ? x : 9 - x) + 1;
  }

  function stepped(space, [right, down]) {
    const { x, y } = place(space);
    return spaceAt(x + right, y + down);
  }

  function kindsOf(plan) {
    const own = Object.entries(plan.effects).map(([id, { name, icon }]) => [id, { name: name || "Unnamed", icon }]);
    return { ...GIVEN.kinds, ...Object.fromEntries(own) };
  }

  function sprite(name) {
    const icon = make("i", { className: `icon ${name}` }), names = Object.keys(GIVEN.tints);
    if (names.includes(name)) {
      icon.className = "icon";
      icon.style.background = `url("${GIVEN.icons}") ${names.indexOf(GIVEN.worn[name] ?? name) / (names.length - 1) * 100}% / auto 100%`;
    }
    return icon;
  }

  const isLink = (it) => ["ladder", "slide"].includes(it?.kind);

  // A space that holds nothing is left out of the plan.
  function put(plan, space, changes) {
    const it = plan.spaces[space] = { ...GIVEN.new.space, ...plan.spaces[space], ...changes };
    if (!(it.kind || it.star || it.label)) delete plan.spaces[space];
  }

  function lead(plan, from, to) {
    put(plan, from, from === to ? { kind: "", to: "" } : { kind: to > from ? "ladder" : "slide", to: String(to) });
  }

  function setKind(plan, space, kind) {
    const to = isLink({ kind }) ? String(stepped(space, [1, kind === "ladder" ? -2 : 2])) : "";
    put(plan, space, { kind, to });
  }

  // Makes the change of a drag, and returns the space that it is about.
  function dragged(plan, from, to) {
    const held = { ...GIVEN.new.space, ...plan.spaces[from] }, under = { ...GIVEN.new.space, ...plan.spaces[to] };
    const starts = Object.keys(plan.spaces).map(Number).filter((it) => Number(plan.spaces[it].to) === from);
    const start = starts.includes(chosen) ? chosen : !held.kind && starts[0];
    if (from === to) return start || from;
    if (start || !held.kind) {
      lead(plan, start || from, to);
      return start || from;
    }
    for (const [space, it] of [[from, under], [to, held]]) {
      put(plan, space, { kind: it.kind, to: it.to });
      if (cells[it.to] && Number(it.to) !== space) lead(plan, space, Number(it.to));
    }
    return to;
  }

  function svg(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  // Drawn along the x axis, and then turned into place.
  function link(kind, from, to, isChosen) {
    const a = place(from), b = place(to), length = Math.hypot(b.x - a.x, b.y - a.y) * 10;
    const turn = Math.atan2(b.y - a.y, b.x - a.x) * 180 / Math.PI, sway = Math.min(length / 3, 9);
    const rungs = Math.round(length / 2.6);
    const d = kind === "ladder"
      ? Array.from({ length: rungs }, (_, n) => `M${(n + 0.5) * length / rungs} -1.4v2.8`).join("") + `M0 -1.4H${length}M0 1.4H${length}`
      : `M0 0C${length / 3} ${sway} ${length * 2 / 3} ${-sway} ${length} 0`;
    return svg("g", { class: `${kind} ${isChosen ? "chosen" : ""}`, transform: `translate(${a.x * 10 + 5.6} ${a.y * 10 + 6}) rotate(${turn})` },
      ...["edge", "body", "stripe"].map((layer) => svg("path", { class: layer, d })), svg("circle", { cx: length, r: 1.5 }));
  }

  function drawCell(space, it, kind, isChosen) {
    const cell = cells[space], mark = marks[`space ${space}`] ?? marks[`effect ${it.kind}`];
    const what = [kind?.name, isLink(it) && `to ${it.to}`, it.star && "star", it.label, mark];
    const words = `${space}: ${what.filter(Boolean).join(", ") || "plain"}`;
    cell.ariaSelected = isChosen;
    cell.tabIndex = space === chosen ? 0 : -1;
    cell.style.setProperty("--tint", GIVEN.tints[it.star ? "star" : kind?.icon] ?? null);
    if (cell.dataset.drawn === words + kind?.icon) return;
    Object.assign(cell, { ariaLabel: words, title: words, className: `space ${mark ?? ""} ${it.label && "labelled"}` });
    cell.dataset.drawn = words + kind?.icon;
    const sign = isLink(it) ? make("span", { className: `sign ${it.kind}` }, it.to || "?") : kind ? sprite(kind.icon) : "";
    cell.replaceChildren(make("b", {}, space), make("div", {}, sign, it.star ? sprite("star") : ""), make("small", {}, it.label));
  }

  function draw() {
    const plan = draft.plan, kinds = kindsOf(plan);
    const focus = drag?.hasMoved ? dragged(plan, drag.from, drag.to) : chosen;
    for (let space = 1; space <= 100; space++) {
      const it = plan.spaces[space] ?? GIVEN.new.space;
      drawCell(space, it, kinds[it.kind], space === focus);
    }
    const links = Object.entries(plan.spaces).filter(([, it]) => isLink(it) && cells[it.to]);
    byId("links").replaceChildren(...links.map(([space, it]) => link(it.kind, space, it.to, Number(space) === focus)));
  }

  function choose(space) {
    document.dispatchEvent(new CustomEvent("drafted", { detail: `space ${space}` }));
    cells[space].focus();
  }

  function pointedAt({ clientX, clientY }) {
    const { left, top, width } = grid.getBoundingClientRect();
    return spaceAt(Math.floor((clientX - left) / width * 10), Math.floor((clientY - top) / width * 10));
  }

  grid.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    drag = { from: pointedAt(event), to: pointedAt(event), x: event.clientX, y: event.clientY };
    grid.setPointerCapture(event.pointerId);
  });

  grid.addEventListener("pointermove", (event) => {
    // A finger that slips over a space's edge has not dragged.
    const isFar = drag && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > grid.clientWidth / 25;
    if (!event.isPrimary || !(isFar || drag?.hasMoved) || drag.to === pointedAt(event)) return;
    Object.assign(drag, { to: pointedAt(event), hasMoved: true });
    draw();
  });

  grid.addEventListener("pointerup", (event) => {
    if (!drag || !event.isPrimary) return;
    const { from, to } = drag, about = from === to ? from : dragged(draft.plan, from, to);
    drag = null;
    draft.edit(`space ${about}`, (plan) => dragged(plan, from, to));
    choose(about);
  });

  function letGo() {
    drag = null;
    draw();
  }

  grid.addEventListener("pointercancel", letGo);

  // A screen reader clicks with no pointer.
  grid.addEventListener("click", ({ detail, target }) => {
    if (!detail) choose(Number(target.closest(".space")?.dataset.space ?? chosen));
  });

  grid.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const command = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    const it = draft.plan.spaces[chosen] ?? GIVEN.new.space, part = `space ${chosen}`;
    if (event.altKey) return;
    if (way && event.shiftKey) {
      const end = stepped(cells[it.to] ? it.to : chosen, way);
      draft.edit(part, (plan) => lead(plan, chosen, end), `${part} end`);
    } else if (way) choose(stepped(chosen, way));
    else if (["Enter", " "].includes(event.key)) panels.enter(part);
    else if (["Delete", "Backspace"].includes(event.key)) draft.edit(part, (plan) => put(plan, chosen, GIVEN.new.space));
    else if (command === "c") copied = it;
    else if (command === "v" && copied) draft.edit(part, (plan) => put(plan, chosen, copied));
    else if (event.key === "Escape") letGo();
    else return;
    event.preventDefault();
  });

  for (let y = 0; y < 10; y++) {
    const row = grid.appendChild(make("div", { role: "row" }));
    for (let x = 0; x < 10; x++) {
      cells[spaceAt(x, y)] = row.appendChild(make("div", { role: "gridcell" }));
      row.lastChild.dataset.space = spaceAt(x, y);
    }
  }

  document.addEventListener("drafted", ({ detail }) => {
    if (detail?.startsWith("space ")) chosen = Number(detail.split(" ")[1]);
    draw();
    if (grid.contains(document.activeElement)) cells[chosen].focus();
  });

  return {
    get chosen() { return chosen; },
    focus: () => choose(chosen),
    // Takes "fault" or "warning" by part.
    mark(found) { marks = found; draw(); },
    kindsOf, sprite, isLink, put, setKind,
  };
})();
