// Reading and writing a student's line of the sheet, by the columns that the server found in it.

import { isFilled } from "./cells.js";
import { classes } from "./classes.js";
import { marks } from "./marks.js";
import { remembered } from "./store.js";

export const TICK = "✓";
export const CROSS = "✗";
export const ILLEGIBLE = "?";
export const BLANK = "—";
export const ABSENT = "absent";

/**
 * A column that was added since the sheet was laid out has just that name as its heading.
 * @type {(name: string, cells: Rows) => number}
 */
function columnOf(name, cells) {
  const { columns, header } = marks.layout;
  return Object.hasOwn(columns, name) ? columns[name] : cells[header].indexOf(name);
}

/** @type {(row: number, name: string) => string} */
export const cellAt = (row, name, { cells } = classes.current) => cells[row]?.[columnOf(name, cells)] ?? "";

/** @type {(row: number) => string} */
export const nameAt = (row) =>
  marks.layout.names
    .map((name) => cellAt(row, name).trim())
    .filter(Boolean)
    .join(", ");

export const allParts = () => marks.layout.questions.flatMap(({ parts }) => parts);

export const allAnswers = remembered(
  () => [marks.layout],
  () => allParts().flatMap(({ answers }) => answers),
);

/** @type {(part: LaidOutPart) => boolean} */
export const isByHand = ({ points }) => !points;

/**
 * The names of a part's answers that hold nothing, not even a dash.
 * @type {(row: number, part: LaidOutPart) => string[]}
 */
export const emptyIn = (row, { answers }) => answers.map(({ name }) => name).filter((at) => !cellAt(row, at).trim());

/** The rows that are students'. */
export const scriptRows = remembered(
  () => [marks.layout, classes.current.cells],
  () => {
    const { header, left_out } = marks.layout;
    return classes.current.cells.flatMap((cells, row) =>
      row > header && isFilled(cells) && !left_out.includes(row) ? [row] : [],
    );
  },
);

/** Where a further script would go. */
export const newRow = () => (scriptRows().at(-1) ?? classes.current.cells.findLastIndex(isFilled)) + 1;

/** @type {(row: number) => boolean} */
export const isAbsent = (row) =>
  (classes.current.cells[row] ?? []).some((cell) => cell.trim().toLowerCase() === ABSENT);

/** @type {(row: number) => boolean} */
export const isEntered = (row) => isAbsent(row) || allAnswers().some(({ name }) => cellAt(row, name).trim());

/**
 * The sheet with some cells of a row changed. A column that it lacks is added. A line that is no student's, such as
 * the class's mean, moves down.
 * @type {(row: number, changes: Change[], sheet?: Rows) => Rows}
 */
export function withCells(row, changes, sheet = classes.current.cells) {
  const { header, left_out } = marks.layout;
  const cells = [...sheet];
  if (left_out.includes(row)) {
    cells.splice(row, 0, []);
    left_out.forEach((each, index) => (left_out[index] += Number(each >= row)));
  }
  /** @type {(at: number, column: number, text: string) => void} */
  const put = (at, column, text) => {
    const length = Math.max(cells[header].length, cells[at]?.length ?? 0, column + 1);
    cells[at] = Array.from({ length }, (_, index) => (index === column ? text : (cells[at]?.[index] ?? "")));
  };
  for (const [name, text] of changes) {
    if (columnOf(name, cells) < 0) put(header, Math.max(...cells.map((line) => line?.length ?? 0)), name);
    put(row, columnOf(name, cells), text);
  }
  return Array.from(cells, (line) => line ?? []);
}
