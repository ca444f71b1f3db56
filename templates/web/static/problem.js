// The problem's form, as text under dotted names. The server does all the reading of it.

import { addItem, copyOf } from "./fields.js";

export const form = document.getElementById("problem");
const options = document.getElementById("options");
const optionsByMethod = new Map(); // as last typed, for when a method is chosen again
let shownMethod;

export const readForm = () => Object.fromEntries(new FormData(form));

export function fillForm(values) {
  form.reset();
  optionsByMethod.clear();
  showOptions(values.method, values);
  setValues(values);
}

export function setValues(values) {
  for (const [name, text] of Object.entries(values)) {
    const control = form.elements[name];
    control.value = text;
    if (control.selectedIndex < 0) control.selectedIndex = 0; // the default, whose value is blank
  }
}

/** Keeps the data, and swaps the options. */
export function changeMethod() {
  const typed = Object.entries(readForm()).filter(([name]) => name.startsWith("options."));
  optionsByMethod.set(shownMethod, Object.fromEntries(typed));
  const method = form.elements.method.value;
  const values = optionsByMethod.get(method) ?? JSON.parse(templateOf(method).dataset.first);
  showOptions(method, values);
  setValues({ ...values, title: "", text: "" }); // their words were about the other method
}

const templateOf = (method) => document.querySelector(`template[data-method="${method}"]`);

function showOptions(method, values) {
  shownMethod = method;
  for (const card of form.querySelectorAll(".of-table")) card.hidden = "tableless" in templateOf(method).dataset;
  options.replaceChildren(copyOf(templateOf(method)));
  for (const list of options.querySelectorAll(".list")) {
    const has = (number) => Object.keys(values).some((name) => name.startsWith(`${list.dataset.name}.${number}.`));
    for (let number = 1; has(number); number++) addItem(list);
    list.querySelector(".add").addEventListener("click", () => {
      addItem(list).querySelector("[name]").focus();
      form.dispatchEvent(new Event("input"));
    });
  }
}
