// What a click on the grid adds: a row of one of the classes, or a query.

import { byId, h } from "./dom.js";
import { markerIcon } from "./markers.js";

const MOST_CLASSES = 8;

/** @type {Brush[]} */
let offered = [];
/** @type {string} */
let chosen;

export const brush = () => offered.find(({ name }) => name === chosen) ?? offered[0];

/** @type {(plane: Plane) => void} */
export function showBrushes({ classes, is_fit, row_labels, colours }) {
  // The last point of one of two classes may be removed, and its class is still wanted.
  const isKnown = classes.length === 2 && offered.length === 3 && offered.some(({ label }) => label === classes[0][0]);
  if (isKnown && new Set(row_labels).size === 1 && !is_fit) return;
  const rows = classes.slice(0, MOST_CLASSES).map(([label, style]) => ({ name: label, label, style, colours }));
  const brushes = [
    ...(rows.length ? rows : [{ name: "Point", style: "dot" }]),
    ...(is_fit ? [] : [{ name: "Query ", style: "query", isQuery: true }]), // no label ends in a space
  ];
  if (JSON.stringify(brushes) === JSON.stringify(offered)) return;
  offered = brushes;
  byId("brushes").replaceChildren(...offered.map(chip));
}

/** @type {(brush: Brush) => HTMLElement} */
function chip({ name, style, colours }) {
  const radio = h("input", {
    type: "radio",
    name: "brush",
    checked: name === brush().name,
    onchange: () => (chosen = name),
  });
  return h("label", {}, radio, markerIcon(style, colours), name.replace(/^-/, "−"));
}
