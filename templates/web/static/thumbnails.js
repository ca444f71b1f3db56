// Small pictures of the examples. They are fetched one at a time as they come into view, so that no edit waits long.

import { Axis } from "./axis.js";
import { h, s } from "./dom.js";
import { marker, placedLayer } from "./markers.js";
import { parsed } from "./paper.js";
import { ask, coalesced } from "./server.js";

/** @type {Map<string, HTMLElement>} */
const made = new Map();
/** @type {Set<Element>} */
const wanted = new Set();

const fetchWanted = coalesced(async () => {
  for (const frame of wanted) {
    wanted.delete(frame);
    observer.unobserve(frame);
    frame.replaceChildren(pictureOf(await ask("/thumbnail", {}, { query: { name: frame.dataset.example } })));
  }
});

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) wanted[isIntersecting ? "add" : "delete"](target);
  fetchWanted();
});

/** @type {(name: string) => HTMLElement} */
export function thumbnail(name) {
  if (!made.has(name)) {
    made.set(name, h("span", { class: "thumbnail", "data-example": name, "aria-hidden": "true" }));
    observer.observe(made.get(name));
  }
  return made.get(name);
}

/** @type {(picture: Reply<Picture>) => Element} */
function pictureOf({ plane, still = "" }) {
  if (!plane || (still && (!plane.layer || plane.strip)))
    return parsed(still).querySelector("svg.drawing") ?? h("span", { class: "sums" }, "∑");
  const { bounds, side, rows, queries, styles, layer, strip } = plane;
  const [x, y] = [new Axis(bounds[0], bounds[1], 0, side), !strip && new Axis(bounds[2], bounds[3], side, 0)];
  const [height, level] = strip ?? [side];
  /** @type {(at: number[], style: Style) => SVGElement} */
  const mark = (at, style) =>
    s("g", { transform: `translate(${x.pixel(at[0])} ${level ?? y.pixel(at[1])})` }, marker(style, plane.colours));
  const marks = [...rows.map((at, index) => mark(at, styles[index])), ...queries.map((at) => mark(at, "query"))];
  return s("svg", { viewBox: `0 0 ${side} ${height}` }, placedLayer(layer, bounds, x, y), marks);
}
