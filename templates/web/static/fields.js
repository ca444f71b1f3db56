// Labelled fields, and numbered lists of them.

let tied = 0;

/** Gives each new control its label, its help and its error message. */
export function tieLabels(root) {
  for (const label of root.querySelectorAll(".field > label:not([for], .tick)")) {
    const control = label.nextElementSibling;
    const [error, about] = label.parentElement.querySelectorAll("p");
    control.id ||= `field-${++tied}`;
    label.htmlFor = control.id;
    error.id = `${control.id}-error`;
    about.id = `${control.id}-about`;
    control.setAttribute("aria-describedby", `${error.id} ${about.id}`);
  }
}

export function copyOf(template) {
  const copy = template.content.cloneNode(true);
  tieLabels(copy);
  return copy;
}

export const itemsOf = (list) => [...list.querySelector(".items").children];

export function addItem(list, template = list.querySelector("template")) {
  const item = copyOf(template).firstElementChild;
  for (const control of item.querySelectorAll("[name]")) control.dataset.key = control.name;
  item.querySelector(".remove").addEventListener("click", () => {
    item.remove();
    renumber(list);
    list.parentElement.querySelector(".add, .adding button").focus();
    list.dispatchEvent(new Event("input", { bubbles: true }));
  });
  list.querySelector(".items").append(item);
  renumber(list);
  return item;
}

function renumber(list) {
  itemsOf(list).forEach((item, index) => {
    item.dataset.name = `${list.dataset.name}.${index + 1}`;
    for (const number of item.querySelectorAll(".number")) number.textContent = index + 1;
    for (const control of item.querySelectorAll("[name]")) control.name = `${item.dataset.name}.${control.dataset.key}`;
  });
}

/** The control or group whose dotted name is the longest start of this one. */
export function nearest(root, name) {
  const nameOf = (element) => element.dataset.name ?? element.name;
  const found = [...root.querySelectorAll("[name], [data-name]")].filter((e) => `${name}.`.startsWith(`${nameOf(e)}.`));
  return found.sort((a, b) => nameOf(b).length - nameOf(a).length)[0];
}
