// What a click on the grid adds: a row of one of the classes, or a query.

import { byId, h } from "./dom.js";
import { markerIcon } from "./markers.js";

const MOST_CLASSES = 8;

let offered = [];
let chosen;

export const brush = () => offered.find(({ name }) => name === chosen) ?? offered[0];

export function showBrushes({ classes, is_fit }) {
  const rows = classes.slice(0, MOST_CLASSES).map(([label, style]) => ({ name: label, label, style }));
  const brushes = [
    ...(rows.length ? rows : [{ name: "Point", style: "dot" }]),
    ...(is_fit ? [] : [{ name: "Query ", style: "query", isQuery: true }]), // no label ends in a space
  ];
  if (JSON.stringify(brushes) === JSON.stringify(offered)) return;
  offered = brushes;
  byId("brushes").replaceChildren(...offered.map(chip));
}

function chip({ name, style }) {
  const radio = h("input", {
    type: "radio",
    name: "brush",
    checked: name === brush().name,
    onchange: () => (chosen = name),
  });
  return h("label", {}, radio, markerIcon(style), name);
}
