// The problem's data, kept in reach while the working scrolls it away. It is copied from what stands above the first
// step, which practice never hides, so it can tell no result. Figures are left out, since their marks may.

const BROAD = 0.58; // a table that takes more of a phone's width leaves no room for the figure beside it

/** @type {(article: Element) => Element[]} */
function givensIn(article) {
  const blocks = [...article.children];
  const above = blocks.slice(0, blocks.findIndex((block) => block.matches("section, aside, .answer")));
  const parts = above.flatMap((block) => (block.matches(".beside") ? all(block, ":scope > * > *") : [block]));
  const kept = parts.filter((part) => !part.matches("h1, figure, template"));
  return [...kept.filter((part) => part.matches(".table")), ...kept.filter((part) => !part.matches(".table"))];
}

/**
 * The row of the data that a table's line works on, if the line says so ahead of its results.
 * @type {(line: Line) => string | undefined}
 */
function rowOf({ element, ids }) {
  const rows = new Set(ids.map((id) => /(?:^|\.)row(\d+)\./.exec(id)?.[1]).filter(Boolean));
  if (!element.matches("tr") || rows.size !== 1) return undefined;
  const cells = [...element.cells];
  const told = cells.slice(0, Math.max(1, cells.findIndex((cell) => idsIn(cell).length)));
  return told.map((cell) => cell.textContent.trim()).find((text) => rows.has(text));
}

class Givens {
  #element;
  /** @type {Element} */
  #article;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /** @type {(line: Line, isWanted: boolean) => void} */
  show(line, isWanted) {
    const article = line.element.closest("article");
    if (isWanted && article !== this.#article) this.#copy(article);
    this.#element.hidden = !isWanted || !this.#element.childElementCount;
    if (this.#element.hidden) return;
    this.#element.classList.toggle("broad", this.#element.querySelector("table")?.offsetWidth > BROAD * innerWidth);
    this.#point(rowOf(line));
  }

  /** @type {(article: Element) => void} */
  #copy(article) {
    this.#element.replaceChildren(...givensIn(article).map((part) => part.cloneNode(true)));
    for (const name of ["id", "data-ids", "tabindex"]) {
      for (const part of all(this.#element, `[${name}]`)) part.removeAttribute(name);
    }
    this.#article = article;
  }

  /** @type {(number: string) => void} */
  #point(number) {
    const rows = all(this.#element, "tbody > tr");
    const wanted = rows.find((row) => row.cells[0].textContent.trim() === number);
    for (const row of rows) row.classList.toggle("in-use", row === wanted);
    if (!wanted) return;
    const [box, row, head] = [this.#element, wanted, wanted.closest("table").tHead].map((e) => e.getBoundingClientRect());
    this.#element.scrollTop += Math.min(Math.max(0, row.bottom - box.bottom + 4), row.top - box.top - head.height);
  }
}
