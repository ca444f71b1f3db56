// The markers of the handout's figures. A style is a class's index, or the name of a symbol.

import { catalogue } from "./catalogue.js";
import { s } from "./dom.js";

const { ink, colours: usual, class_symbols, symbols } = catalogue.looks;

/** @type {(style: Style, colours?: string[], scale?: number) => SVGElement} */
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

/** @type {(style: Style, colours?: string[]) => SVGElement} */
export const markerIcon = (style, colours) =>
  s("svg", { class: "marker", viewBox: "-5.5 -5.5 11 11", "aria-hidden": "true" }, marker(style, colours));

/**
 * What the method drew, at the place of its bounds on the present axes. A number line has no `y`.
 * @type {(html: string, bounds: number[], x?: Axis, y?: Axis) => SVGElement}
 */
export function placedLayer(html, [left, right, bottom, top], x, y) {
  const layer = s("g", { "aria-hidden": "true" });
  layer.innerHTML = html;
  const across = { x: x.pixel(left), width: (right - left) * x.scale };
  const place = { ...across, ...(y ? { y: y.pixel(top), height: (bottom - top) * y.scale } : { height: "100%" }) };
  for (const [name, value] of Object.entries({ ...place, preserveAspectRatio: "none" })) {
    layer.firstElementChild?.setAttribute(name, String(value));
  }
  return layer;
}
