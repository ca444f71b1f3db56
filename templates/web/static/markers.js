// The markers of the handout's figures. A style is a class's index, or the name of a symbol.

import { catalogue } from "./catalogue.js";
import { s } from "./dom.js";

const { ink, colours: usual, class_symbols, symbols } = catalogue.looks;

export function marker(style, colours, scale = 1) {
  colours ??= usual;
  const isNamed = typeof style === "string";
  const paint = isNamed ? ink : colours[style % colours.length];
  const [outline, inside, width] = isNamed ? symbols[style] : class_symbols[style % class_symbols.length];
  const transform = `scale(${style === "dot" ? 1.5 * scale : scale})`;
  return s("path", {
    d: `M0 0${outline}`,
    fill: inside === "ink" ? paint : inside,
    stroke: paint,
    "stroke-width": width,
    transform,
  });
}

export const markerIcon = (style, colours) =>
  s("svg", { class: "marker", viewBox: "-5.5 -5.5 11 11", "aria-hidden": "true" }, marker(style, colours));

/** What the method drew, at the place of its bounds on the present axes. A number line has no `y`. */
export function placedLayer(html, [left, right, bottom, top], x, y) {
  const layer = s("g", { "aria-hidden": "true" });
  layer.innerHTML = html;
  const across = { x: x.pixel(left), width: (right - left) * x.scale };
  const place = { ...across, ...(y ? { y: y.pixel(top), height: (bottom - top) * y.scale } : { height: "100%" }) };
  for (const [name, value] of Object.entries({ ...place, preserveAspectRatio: "none" })) {
    layer.firstElementChild?.setAttribute(name, value);
  }
  return layer;
}
