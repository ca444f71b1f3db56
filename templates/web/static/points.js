// The lines of the table and of the queries, as points. The text stays the only copy, so each edit rewrites a line.

import { form } from "./problem.js";

const table = form.elements["data.rows"];
const queries = form.elements.queries;

const separatorOf = (field) => ["\t", ";"].find((mark) => field.value.includes(mark)) ?? ", ";
const toNumber = (cell) => (cell ? Number(cell.replace(",", ".").replace("−", "-")) : NaN);
const isPlaced = ({ x, y }) => Number.isFinite(x) && Number.isFinite(y);

function linesOf(field) {
  const separator = separatorOf(field)[0];
  return field.value.split("\n").flatMap((text, line) => {
    const cells = text.split(separator).map((cell) => cell.trim());
    return text.trim() ? [{ field, line, cells, x: toNumber(cells[0]), y: toNumber(cells[1]), label: cells[2] }] : [];
  });
}

/** Null unless every row is two numbers and a label. A query has no label. */
export function readPoints() {
  const rows = linesOf(table);
  const header = rows.length && Number.isNaN(rows[0].x) ? rows.shift().cells : ["x₁", "x₂", "class"];
  if (header.length !== 3 || !rows.every((row) => row.cells.length === 3 && isPlaced(row))) return null;
  const asked = linesOf(queries).filter((query) => query.cells.length === 2 && isPlaced(query));
  const named = (points, noun) => points.map((point, index) => ({ ...point, noun, number: index + 1 }));
  const positive = form.elements["data.positive"].value.trim();
  return { header, positive, points: [...named(rows, "Row"), ...named(asked, "Query")] };
}

function rewrite(field, line, ...replacements) {
  const lines = field.value.split("\n");
  lines.splice(line, 1, ...replacements.map((cells) => cells.join(separatorOf(field))));
  field.value = lines.join("\n");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

export const movePoint = ({ field, line, cells }, { x, y }) => rewrite(field, line, [x, y, ...cells.slice(2)]);

export const removePoint = ({ field, line }) => rewrite(field, line);

export function addPoint({ x, y }, label) {
  const [field, cells] = label === undefined ? [queries, [x, y]] : [table, [x, y, label]];
  rewrite(field, (linesOf(field).at(-1)?.line ?? -1) + 1, cells);
}
