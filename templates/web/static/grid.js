// A small spreadsheet. It grows as its spare row or column is typed in, and shrinks as its last ones are emptied.

import { isFilled, pastedRows } from "./cells.js";
import { h, removeButton, resize, setValue } from "./dom.js";
import { markerIcon } from "./markers.js";

export class Grid {
  /** @type {Rows} */
  #rows = [];
  /** @type {GridLook} */
  #look = {};
  /** @type {WeakMap<Element, string>} */
  #shown = new WeakMap(); // what each line was last drawn from
  #body = h("tbody");
  #head = h("tr");

  /**
   * `onEdit` takes the rows, and the cell that was typed in. `onPaste` may take over a paste, by giving true.
   * @param {string} label
   * @param {(rows: Rows, cell?: string) => void} onEdit
   * @param {(text: string, row: number, column: number) => boolean} onPaste
   */
  constructor(label, onEdit, onPaste = () => false) {
    this.label = label;
    this.onEdit = onEdit;
    this.onPaste = onPaste;
    const table = h("table", { role: "presentation" }, h("thead", {}, this.#head), this.#body);
    this.element = h("div", { class: "grid", role: "group", "aria-label": label }, table);
  }

  /** @type {(rows: Rows, look?: GridLook) => void} */
  show(rows, look = {}) {
    this.#rows = rows;
    this.#look = look;
    const { titles, isVector, marks, hasHeader, isFrozen, unused = [], hints = [] } = look;
    const used = Math.max(0, ...rows.map((row) => row.length));
    const [atRow, atColumn] = this.#focus;
    const width = Math.max(titles ? Math.max(titles.length, used) : Math.max(used + 1, look.least ?? 2), atColumn + 1);
    this.element.classList.toggle("numbered", Boolean(marks));
    this.element.classList.toggle("headed", Boolean(hasHeader));
    this.#head.replaceChildren(...(titles ? ["", ...titles] : []).map((title) => h("td", {}, title)));
    resize(this.#body, isVector ? 1 : Math.max(rows.length + 1, atRow + 1), () => h("tr", {}, h("td")));
    [...this.#body.children].forEach((line, row) => {
      const mark = marks && row < rows.length && !(hasHeader && !row) ? marks(row) : null;
      const shown = JSON.stringify([rows[row], mark, width, used, look, hasHeader && rows[0]]);
      if (this.#shown.get(line) === shown) return; // most rows of a long table, at each edit
      this.#shown.set(line, shown);
      resize(line, width + 1, (count) => h("td", {}, this.#cell(row, count - 1)));
      line.firstElementChild.replaceChildren(...(mark ? this.#handle(row, mark) : []));
      [...line.querySelectorAll("input")].forEach((input, column) => {
        const isSpareColumn = !titles && column >= used && used > 0;
        setValue(input, rows[row]?.[column] ?? "");
        input.readOnly = Boolean(isFrozen);
        input.ariaLabel = this.#nameOf(row, column);
        input.title = hints[column] ?? "";
        input.parentElement.dataset.hint = row ? "" : input.title;
        input.tabIndex = isSpareColumn && row > 0 ? -1 : 0;
        input.size = Math.max(1, Math.min(24, input.value.length));
        input.parentElement.classList.toggle("spare", row >= rows.length || isSpareColumn);
        input.parentElement.classList.toggle("narrow", isSpareColumn);
        input.parentElement.classList.toggle("unused", unused.includes(column));
      });
    });
    this.element.classList.toggle("broad", width > 4);
  }

  get #focus() {
    const cell = this.#body.contains(document.activeElement) && document.activeElement.closest("td");
    return cell ? [cell.closest("tr").sectionRowIndex, cell.cellIndex - 1] : [-1, -1];
  }

  /** @type {(row: number, column: number) => string} */
  #nameOf(row, column) {
    const { titles, isVector, hasHeader } = this.#look;
    if (isVector) return `${this.label}, entry ${column + 1}`;
    if (hasHeader && !row) return `${this.label}, name of column ${column + 1}`;
    const title = (hasHeader ? this.#rows[0] : titles)?.[column] || `column ${column + 1}`;
    return `${this.label}, ${this.#placeOf(row)}, ${title}`;
  }

  /**
   * A line that is no row of the data, such as one of units, has no number.
   * @type {(row: number) => string}
   */
  #placeOf(row) {
    const { marks, hasHeader } = this.#look;
    const number = marks && row < this.#rows.length ? marks(row).number : row + Number(!hasHeader);
    return number ? `row ${number}` : `line ${row + 1}`;
  }

  /** @type {(row: number, mark: RowMark) => HTMLElement[]} */
  #handle(row, { number, style, colours }) {
    const mark = [number, style !== undefined && markerIcon(style, colours)];
    const remove = () => this.#look.isFrozen || this.onEdit(this.#rows.toSpliced(row, 1));
    const name = `${this.#placeOf(row)} of ${this.label}`;
    return [h("span", { "aria-hidden": "true" }, mark), removeButton(name, remove, { tabindex: -1 })];
  }

  /** @type {(row: number, column: number) => HTMLElement} */
  #cell(row, column) {
    return h("input", {
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      oninput: ({ target }) => this.onEdit(this.#with([[target.value]], row, column), `${row}.${column}`),
      onkeydown: (event) => this.#onKey(event, row, column),
      onpaste: (event) => {
        const text = event.clipboardData.getData("text/plain");
        const block = pastedRows(text);
        if (!block || this.#look.isFrozen) return;
        event.preventDefault();
        if (this.onPaste(text, row, column)) return;
        this.onEdit(this.#with(this.#look.isVector ? [block.flat()] : block, row, column));
      },
    });
  }

  /**
   * The rows with a block laid over them, as a rectangle without empty rows or columns at its end.
   * @type {(block: Rows, top: number, left: number) => Rows}
   */
  #with(block, top, left) {
    const rows = Array.from({ length: Math.max(this.#rows.length, top + block.length) }, (_, row) => {
      const cells = [...(this.#rows[row] ?? [])];
      block[row - top]?.forEach((cell, column) => (cells[left + column] = cell));
      return Array.from(cells, (cell) => cell ?? "");
    });
    const width = Math.max(this.#look.titles?.length ?? 0, ...rows.map((row) => row.findLastIndex(Boolean) + 1));
    const filled = rows.slice(0, rows.findLastIndex(isFilled) + 1);
    return filled.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? ""));
  }

  /** @type {(event: EventOn<HTMLInputElement, KeyboardEvent>, row: number, column: number) => void} */
  #onKey(event, row, column) {
    const { selectionStart, selectionEnd, value } = event.target;
    const to = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      Enter: [row + 1, 0],
      ArrowLeft: selectionStart === 0 && [row, column - 1],
      ArrowRight: selectionEnd === value.length && [row, column + 1],
    }[event.key];
    const input = to && !event.shiftKey && this.#body.children[to[0]]?.querySelectorAll("input")[to[1]];
    if (!input) return;
    event.preventDefault();
    input.focus();
    input.select();
  }
}
