// The grid, on which points are added, moved and removed by pointer or by keyboard.

import { Axis } from "./axis.js";
import { addPoint, movePoint, readPoints, removePoint } from "./points.js";

const BOX = { left: 34, right: 346, top: 14, bottom: 254 };
const MOST_POINTS = 200;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SHAPES = ["M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0", "M-7-7h14v14h-14z", "M0-11 10 7h-20z", "M-10-7h20L0 11z"];
const QUERY_SHAPE = "M0-10 10 0 0 10-10 0z";

const plot = document.getElementById("plot");
const svg = plot.querySelector("svg");
const brushes = document.getElementById("brushes");
const addButton = document.getElementById("add-point");
const grid = svg.appendChild(element("g", { "aria-hidden": true }));
const marks = svg.appendChild(element("g"));

let points = [];
let labels = [];
let brush; // the label that a new point gets; a query has none
let axes;
let dragged = null; // an index into the points

function element(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function shapeOf(label) {
  const kind = labels.indexOf(label) % SHAPES.length;
  return element("path", kind < 0 ? { d: QUERY_SHAPE, class: "query" } : { d: SHAPES[kind], class: `kind-${kind}` });
}

export function drawPlot() {
  const found = readPoints();
  plot.hidden = !found || found.points.length > MOST_POINTS;
  document.getElementById("no-plot").hidden = !plot.hidden;
  if (plot.hidden) return;
  points = found.points;
  drawBrushes(found.positive);
  if (dragged === null) drawGrid(found.header); // the grid holds still under a drag
  drawMarks();
}

/** The positive class comes first, so that it is blue here as in the figures. */
function drawBrushes(positive) {
  const present = new Set(points.map((point) => point.label).filter(Boolean));
  const areKnown = [...present].every((label) => labels.includes(label));
  const isOrdered = !present.has(positive) || labels[0] === positive;
  if (areKnown && isOrdered && labels.length === Math.max(present.size, 2)) return; // an emptied class of two keeps its brush
  labels = [...present].sort().reverse().sort((a, b) => (b === positive) - (a === positive));
  labels.push(...["Yes", "No"].filter((label) => !present.has(label)).slice(0, Math.max(0, 2 - present.size)));
  brush = labels[0];
  brushes.replaceChildren(...[...labels, undefined].map(brushFor));
}

function brushFor(label) {
  const radio = Object.assign(document.createElement("input"), { type: "radio", name: "brush" });
  radio.setAttribute("form", ""); // it is no part of the problem
  radio.checked = label === brush;
  radio.addEventListener("change", () => (brush = label));
  const chip = document.createElement("label");
  chip.append(radio, element("svg", { viewBox: "-12 -12 24 24", "aria-hidden": true }, shapeOf(label)), label ?? "Query");
  return chip;
}

function drawGrid([across, up]) {
  const { left, right, top, bottom } = BOX;
  const x = new Axis(points.map((point) => point.x), left, right);
  const y = new Axis(points.map((point) => point.y), bottom, top);
  const rule = (tick, d) => element("path", { d, class: tick ? "rule" : "rule zero" });
  axes = { x, y };
  grid.replaceChildren(
    ...x.ticks.map((tick) => rule(tick, `M${x.pixel(tick)} ${top}V${bottom}`)),
    ...y.ticks.map((tick) => rule(tick, `M${left} ${y.pixel(tick)}H${right}`)),
    ...x.ticks.map((tick) => element("text", { x: x.pixel(tick), y: bottom + 13 }, tick)),
    ...y.ticks.map((tick) => element("text", { x: left - 12, y: y.pixel(tick) }, tick)),
    element("text", { x: (left + right) / 2, y: bottom + 28, class: "name" }, across),
    element("text", { transform: `translate(6 ${(top + bottom) / 2}) rotate(-90)`, class: "name" }, up),
  );
}

/** The marks are reused, so that one keeps the focus as it moves. */
function drawMarks() {
  while (marks.children.length > points.length) marks.lastChild.remove();
  while (marks.children.length < points.length) marks.append(newMark(marks.children.length));
  points.forEach(({ x, y, label, noun, number }, index) => {
    const mark = marks.children[index];
    mark.setAttribute("transform", `translate(${axes.x.pixel(x)} ${axes.y.pixel(y)})`);
    mark.setAttribute("aria-label", `${noun} ${number} at ${x}, ${y}${label ? `: ${label}` : ""}`);
    mark.lastChild.replaceChildren(shapeOf(label), element("text", { class: label ? "on-mark" : "" }, number));
  });
}

function newMark(index) {
  const mark = element("g", { class: "mark", tabindex: 0, role: "button" }, element("circle", { r: 14 }), element("g"));
  mark.addEventListener("pointerdown", (event) => {
    dragged = index;
    mark.setPointerCapture(event.pointerId);
  });
  mark.addEventListener("pointermove", (event) => {
    if (dragged !== index) return;
    const to = placeOf(event);
    const { x, y } = points[index];
    if (to.x !== axes.x.snapped(x) || to.y !== axes.y.snapped(y)) movePoint(points[index], to);
  });
  mark.addEventListener("lostpointercapture", () => {
    dragged = null;
    drawPlot();
  });
  mark.addEventListener("click", (event) => event.stopPropagation());
  mark.addEventListener("dblclick", () => removePoint(points[index]));
  mark.addEventListener("keydown", (event) => onKey(event, points[index]));
  return mark;
}

function onKey(event, point) {
  if (event.key in ARROWS) {
    const [across, up] = ARROWS[event.key];
    movePoint(point, { x: axes.x.stepped(point.x, across), y: axes.y.stepped(point.y, up) });
  } else if (event.key === "Delete" || event.key === "Backspace") {
    removePoint(point);
    if (!marks.contains(document.activeElement)) addButton.focus();
  } else {
    return;
  }
  event.preventDefault();
}

function placeOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  return { x: axes.x.valueAt(x), y: axes.y.valueAt(y) };
}

svg.addEventListener("click", (event) => addPoint(placeOf(event), brush));
svg.addEventListener("touchmove", (event) => dragged !== null && event.preventDefault(), { passive: false });
addButton.addEventListener("click", () => {
  addPoint({ x: axes.x.valueAt((BOX.left + BOX.right) / 2), y: axes.y.valueAt((BOX.top + BOX.bottom) / 2) }, brush);
  marks.children[points.findLastIndex((point) => point.label === brush)]?.focus();
});
