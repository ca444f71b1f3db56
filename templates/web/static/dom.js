// Making elements. Text is always set as text.

export const byId = (id) => document.getElementById(id);

/** A symbol at the start keeps its case. */
export const sentence = (text) => text.replace(/^(a |[a-z]{2})/, (start) => start[0].toUpperCase() + start[1]);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** An attribute such as `onclick` is a listener. One that is false or undefined is left out, and so is such a child. */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

export const h = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const s = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (text, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, text);

export const removeButton = (what, onclick, attributes = {}) =>
  button("✕", onclick, { class: "quiet", "aria-label": `Remove ${what}`, title: `Remove ${what}`, ...attributes });

/** Adds or removes children at the end, so that those which stay keep the focus. */
export function resize(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
}

/** Setting the same value again would move the caret. */
export function setValue(control, value) {
  if (control.value !== value) control.value = value;
}

/** Asks for a file. If none is chosen, `use` is never called. */
export function pickFile(use, accept) {
  const input = h("input", { type: "file", accept, onchange: () => input.files.length && use(input.files[0]) });
  input.click();
}

export function onDroppedFile(element, use) {
  element.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  element.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    use(event.dataTransfer.files[0]);
  });
}
