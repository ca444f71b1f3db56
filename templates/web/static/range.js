// The range of the grid. It is fitted once for each table, and then holds still until the user changes it.

import { byId, counted, h, setValue } from "./dom.js";
import { points } from "./points.js";
import { problems } from "./problems.js";

const FARTHEST = 1e15;

const names = [h("span"), h("span")];
const fault = h("p", { class: "error", role: "alert" });
const inputs = [0, 1, 2, 3].map(() => h("input", { inputmode: "text", autocomplete: "off", oninput: readInputs }));
/** @type {(axis: number) => HTMLElement} */
const rowOf = (axis) => h("div", {}, inputs[2 * axis], " ≤ ", names[axis], " ≤ ", inputs[2 * axis + 1]);
const rows = [rowOf(0), rowOf(1)];
byId("range").append(...rows, fault);

/** Left, right, bottom and top. */
export const bounds = () => problems.current.bounds ?? points.plane.bounds;

/** @type {(ends: number[]) => boolean} */
function isSound(ends) {
  /** @type {(low: number, high: number) => boolean} */
  const isOpen = (low, high) => high - low > 1e-6 * Math.max(Math.abs(low), Math.abs(high), 1e-6);
  return ends.every((end) => Math.abs(end) < FARTHEST) && isOpen(ends[0], ends[1]) && isOpen(ends[2], ends[3]);
}

/** @type {(ends: number[]) => void} */
export function setBounds(ends) {
  if (isSound(ends)) problems.note({ bounds: ends });
}

/** @type {(factor: number) => void} */
export function zoom(factor) {
  const ends = bounds();
  /** @type {(index: number) => number} */
  const middle = (index) => (ends[index & 2] + ends[index | 1]) / 2;
  setBounds(ends.map((end, index) => middle(index) + (end - middle(index)) * factor));
}

/** @type {(axes: string[], outside: number) => void} */
export function showRange(axes, outside) {
  axes.forEach((name, axis) => (names[axis].textContent = name));
  rows[1].hidden = axes.length < 2;
  inputs.forEach((input, index) => {
    input.ariaLabel = `${index % 2 ? "Greatest" : "Least"} ${axes[index >> 1]}`;
    if (!byId("range").contains(document.activeElement))
      setValue(input, String(Number(bounds()[index].toPrecision(6))));
  });
  byId("fit").classList.toggle("urged", outside > 0);
  byId("fit").dataset.note = outside ? `${counted(outside, "point")} out of view` : "";
}

function readInputs() {
  const ends = inputs.map(({ value }) => (value.trim() ? Number(value.replace(",", ".").replace("−", "-")) : NaN));
  fault.textContent = isSound(ends) ? "" : "Give a number in each box, with the lesser one first.";
  setBounds(ends);
}

byId("zoom-in").addEventListener("click", () => zoom(1 / 1.5));
byId("zoom-out").addEventListener("click", () => zoom(1.5));
byId("fit").addEventListener("click", () => problems.note({ bounds: null }));
byId("set-range").addEventListener("click", () => {
  byId("range").hidden = !byId("range").hidden;
  byId("set-range").ariaExpanded = String(!byId("range").hidden);
});
