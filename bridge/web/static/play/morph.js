// Makes a part of the page like new HTML, and keeps what has not changed: focus, typing, motion.

const nameOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

function copyAttributes(old, next) {
  // Whether a <details> is open is up to the reader.
  const own = (name) => name === "open" || name === "style";
  for (const { name } of [...old.attributes]) if (!own(name) && !next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (!own(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
}

function update(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== next.data) old.data = next.data;
  } else if (!("keep" in old.dataset) && !old.isEqualNode(next)) {
    copyAttributes(old, next);
    updateChildren(old, next);
    if (old.options) reset(old);
  }
}

function updateChildren(old, next) {
  const spare = new Map();
  for (const node of old.childNodes) spare.set(nameOf(node), [...(spare.get(nameOf(node)) ?? []), node]);
  const wanted = [...next.childNodes]
    .filter((node) => node.nodeType === Node.ELEMENT_NODE || node.data.trim() || node.data === " ")
    .map((node) => {
      const twin = spare.get(nameOf(node))?.shift();
      if (twin) update(twin, node);
      return twin ?? node;
    });
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((node, place) => {
    if (old.childNodes[place] !== node) old.insertBefore(node, old.childNodes[place] ?? null);
  });
}

// Shows a list's saved value again.
export function reset(select) {
  for (const option of select.options) option.selected = option.defaultSelected;
}

export function morph(part, html) {
  const next = document.createElement("template");
  next.innerHTML = html;
  updateChildren(part, next.content);
}
