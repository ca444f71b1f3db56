// The grid or number line, with what the method draws on it, and points that are added, moved and removed by pointer or by keyboard.

import { Axis, tidy } from "./axis.js";
import { brush, showBrushes } from "./brushes.js";
import { byId, resize, s } from "./dom.js";
import { marker, placedLayer } from "./markers.js";
import { points } from "./points.js";
import { bounds, setBounds, showRange, zoom } from "./range.js";

const MARGIN = { left: 34, right: 10, top: 7, bottom: 28 }; // in points, as the handout's figures are measured
const ZOOM = 1.5; // pixels to a point, unless the side would then be longer than this:
const LONGEST = 320;
const MOST_NUMBERED = 30;
const MOST_LARGE = 60;
const STOREY = 11; // points between marks that share a place on a number line
const SLACK = 3; // points that a click may slide
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const svg = byId("plane");
const grid = s("g", { "aria-hidden": "true" });
const drawn = s("svg");
const marks = s("g");
const ground = s("rect", { class: "ground" });
svg.append(ground, grid, drawn, marks);

/** @type {WeakMap<Element, string>} */
const looks = new WeakMap(); // what each mark was last drawn from
/** @type {Axis[]} */
let axes;
/** @type {Partial<Plane>} */
let painted = {}; // the server's last drawing, and its bounds
/** @type {Drag | null} */
let drag = null;

/** In pixels: the stage's first column, but leaving the answer in view below. */
function room() {
  const { gridTemplateColumns, display } = getComputedStyle(byId("stage"));
  const across = display === "grid" ? parseFloat(gridTemplateColumns) : byId("stage").clientWidth - 24;
  return Math.min(across, Math.max(340, innerHeight - 330));
}

/** The length of the grid's sides that suits its room. */
export const side = () => Math.round(Math.min(LONGEST, Math.max(180, room() / ZOOM - MARGIN.left - MARGIN.right)));

/** @type {(plane?: Plane) => void} */
export function paint(plane) {
  painted = plane ?? {};
  byId("legend").innerHTML = painted.key ?? "";
  byId("legend").firstElementChild?.setAttribute("aria-label", byId("legend").textContent.trim() || "No key");
}

export function drawPlot() {
  const [left, right, bottom, top] = bounds();
  const length = side();
  const width = length + MARGIN.left + MARGIN.right;
  /** @type {(axis: number) => boolean} */
  const areWhole = (axis) => drag?.areWhole?.[axis] ?? points.all.every(({ at }) => Number.isInteger(at[axis]));
  const { strip } = points.plane;
  const height = strip ? strip[0] : length;
  axes = [new Axis(left, right, 0, length, areWhole(0))];
  if (!strip) axes.push(new Axis(bottom, top, length, 0, areWhole(1)));
  svg.setAttribute("viewBox", `${strip ? (length - width) / 2 : -MARGIN.left} ${-MARGIN.top} ${width} ${height + MARGIN.top + MARGIN.bottom}`);
  svg.style.maxWidth = `${room()}px`;
  for (const box of [ground, drawn]) {
    box.setAttribute("width", String(length));
    box.setAttribute("height", String(height));
  }
  drawn.replaceChildren(painted.layer ? placedLayer(painted.layer, painted.bounds, ...axes) : "");
  grid.replaceChildren(...rulesAcross(length, height), ...rulesUp(length));
  drawMarks();
  showBrushes(points.plane);
  showRange(points.plane.axes, points.all.filter(({ at }) => !isInView(at)).length);
}

/** @type {(at: number[]) => boolean} */
const isInView = (at) => axes.every((each, axis) => each.holds(at[axis]));

/** @type {(value: number, d: string) => SVGElement} */
const rule = (value, d) => s("path", { d, class: value ? "rule" : "rule zero" });
/** @type {(value: number) => string} */
const numeral = (value) => String(value).replace("-", "−");

/** @type {(length: number, height: number) => SVGElement[]} */
function rulesAcross(length, height) {
  const [x] = axes;
  return [
    ...x.multiples(x.ruleStep).map((value) => rule(value, `M${x.pixel(value)} 0V${height}`)),
    ...x.multiples(x.labelStep).map((value) => s("text", { x: x.pixel(value), y: height + 9 }, numeral(value))),
    s("text", { x: length / 2, y: height + 21, class: "name" }, points.plane.axes[0]),
  ];
}

/** @type {(length: number) => SVGElement[]} */
function rulesUp(length) {
  const [, y] = axes;
  if (!y) return [rule(0, `M0 ${points.plane.strip[1]}H${length}`)];
  const transform = `translate(${6 - MARGIN.left} ${length / 2}) rotate(-90)`;
  return [
    ...y.multiples(y.ruleStep).map((value) => rule(value, `M0 ${y.pixel(value)}H${length}`)),
    ...y.multiples(y.labelStep).map((value) => s("text", { x: -4, y: y.pixel(value), class: "up" }, numeral(value))),
    s("text", { transform, class: "name" }, points.plane.axes[1]),
  ];
}

/**
 * On a number line, points that share a place are piled up, so that each can be seen and moved.
 * @type {(all: Point[]) => number[][]}
 */
function pixelsOf(all) {
  if (axes[1]) return all.map(({ at }) => [axes[0].pixel(at[0]), axes[1].pixel(at[1])]);
  const [, level] = points.plane.strip;
  const piles = Map.groupBy(all, (point) => (point.isHandle ? point : point.at[0]));
  return all.map((point) => {
    const pile = piles.get(point.at[0]) ?? [];
    const storey = Math.min(STOREY, (level - STOREY) / pile.length);
    return [axes[0].pixel(point.at[0]), level - storey * Math.max(0, pile.indexOf(point))];
  });
}

/** The marks are reused, so that one keeps the focus and the pointer as it moves. */
function drawMarks() {
  const all = points.all;
  const pixels = pixelsOf(all);
  resize(marks, all.length, newMark);
  all.forEach(({ at, index, style, label, isQuery, isHandle }, count) => {
    const mark = marks.children[count];
    const place = at.map((value) => Number(value.toPrecision(6))).join(", ");
    const isNumbered = isQuery ? points.plane.queries.length > 1 : !isHandle && all.length <= MOST_NUMBERED;
    const name = `${isHandle ? `${points.plane.handles_field[1]}:` : isQuery ? "Query" : "Row"} ${index + 1} at ${place}${label && !points.plane.is_fit ? `: ${label}` : ""}`;
    const look = JSON.stringify([name, style, points.plane.colours, isNumbered, all.length > MOST_LARGE]);
    mark.setAttribute("transform", `translate(${pixels[count]})`);
    mark.setAttribute("aria-label", name);
    mark.style.display = isInView(at) ? "" : "none";
    if (looks.get(mark) === look) return;
    looks.set(mark, look);
    mark.lastElementChild.replaceChildren(
      marker(style, points.plane.colours, all.length > MOST_LARGE ? 0.9 : 1.25),
      s(
        "text",
        { x: isHandle ? 16 : 8.5, y: -8.5, class: "number" },
        isHandle ? "start" : isNumbered && String(index + 1),
      ),
      s("text", { y: -17, class: "place" }, (at.length > 1 ? `(${place})` : place).replaceAll("-", "−")),
    );
  });
}

/** @type {(count: number) => SVGElement} */
function newMark(count) {
  const point = () => points.all[count];
  const mark = s("g", { class: "mark", tabindex: 0, role: "button" }, s("circle", { r: 10 }), s("g"));
  mark.addEventListener("pointerdown", (event) => {
    event.stopPropagation();
    drag = {
      mark,
      gesture: crypto.randomUUID(),
      from: pixelOf(event),
      start: point().at,
      areWhole: axes.map(({ step }) => step >= 1),
    };
    mark.setPointerCapture(event.pointerId);
  });
  mark.addEventListener("pointermove", (event) => {
    if (drag?.mark !== mark) return;
    const pixel = pixelOf(event);
    /** @type {(axis: number) => boolean} */
    const hasLeft = (axis) => Math.abs(pixel[axis] - drag.from[axis]) > SLACK;
    const to = axes.map((each, axis) => (hasLeft(axis) ? each.snappedAt(pixel[axis]) : drag.start[axis]));
    if (String(to) !== String(point().at)) points.move(point(), to, drag.gesture);
  });
  mark.addEventListener("dblclick", () => points.remove(point()));
  mark.addEventListener("keydown", (event) => onKey(event, point()));
  return mark;
}

/** @type {(event: KeyboardEvent, point: Point) => void} */
function onKey(event, point) {
  if (event.key in ARROWS) {
    const to = point.at.map((value, axis) => tidy(value + ARROWS[event.key][axis] * axes[axis].step));
    if (isInView(to) && String(to) !== String(point.at)) points.move(point, to);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    points.remove(point);
    if (!marks.contains(document.activeElement)) byId("add-point").focus();
  } else {
    return;
  }
  event.preventDefault();
}

/** @type {(event: PointerEvent) => number[]} */
function pixelOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  return [x, y];
}

// On the grid itself, a click adds a point, and a drag moves the range. A finger's drag scrolls the page.
svg.addEventListener("pointerdown", (event) => {
  const from = pixelOf(event);
  const { width, height } = ground.getBBox();
  if (event.button || [width, height].some((size, axis) => from[axis] < 0 || from[axis] > size)) return;
  drag = { from, start: bounds() };
  svg.setPointerCapture(event.pointerId);
});
svg.addEventListener("pointermove", (event) => {
  if (!drag || drag.mark || event.pointerType === "touch") return;
  const moved = pixelOf(event).map((pixel, axis) => pixel - drag.from[axis]);
  drag.isPan ||= Math.hypot(...moved) > SLACK;
  const shift = axes.map(({ scale }, axis) => moved[axis] / scale);
  if (drag.isPan) setBounds(drag.start.map((end, index) => end - (shift[index >> 1] ?? 0)));
});
svg.addEventListener("pointerup", () => {
  if (drag && !drag.mark && !drag.isPan)
    points.add(
      axes.map((each, axis) => each.snappedAt(drag.from[axis])),
      brush(),
    );
});
svg.addEventListener("lostpointercapture", () => (drag = null));
svg.addEventListener("touchmove", (event) => drag?.mark && event.preventDefault(), { passive: false });
svg.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(Math.exp(Math.max(-0.2, Math.min(0.2, event.deltaY / 100))));
  },
  { passive: false },
);

byId("add-point").addEventListener("click", () => {
  const { isQuery } = brush();
  points.add(
    axes.map((each) => each.snapped((each.low + each.high) / 2)),
    brush(),
  );
  marks.children[points.plane.rows.length + (isQuery ? points.plane.queries.length : 0) - 1]?.focus();
});
