// Which figure goes with a line, and how much of it is drawn by then. A mark's `data-step` is one of:
//   an id, "query1.row2.distance": the mark appears with that value;
//   a span, "epoch1.w/epoch2.w":   it is there from the one value until the other, and either may be left out;
//                                  after "asked ", it comes as soon as the first is asked for, to point at the work;
//   a place, "epoch1.layer2":      it is always there, and lights up with any value of that place.

const ASKED = "asked ";

/** @type {(mark: Element) => string[]} */
const spanOf = (mark) => mark.dataset.step.replace(ASKED, "").split("/");

/** @type {(id: string, place: string) => boolean} */
const isAt = (id, place) => `.${id}`.includes(`.${place}.`);

/** @type {(article: Element) => Figure[]} */
function figuresIn(article) {
  return [...all(article, "template.scene"), ...all(article, "figure")].map((element) => {
    const content = element.matches("template") ? element.content : element;
    return { element, content, steps: [...new Set(all(content, "[data-step]").map((mark) => spanOf(mark)[0]))] };
  });
}

/**
 * Gives each line the figure that draws its values, else one that its step builds, else that of the line before.
 * @type {(lines: Line[], article: Element) => Line[]}
 */
function illustrated(lines, article) {
  const figures = figuresIn(article);
  let figure = figures.find(({ element }) => !element.closest("section"));
  return lines.map((line) => {
    const near = figures.filter(({ element }) => element.closest("section") === line.element.closest("section"));
    /** @type {(figure: Figure) => boolean} */
    const drawing = ({ steps }) => line.ids.some((id) => steps.includes(id));
    /** @type {(figure: Figure) => boolean} */
    const placing = ({ steps }) => steps.some((step) => line.ids.some((id) => isAt(id, step)));
    /** @type {(figure: Figure) => boolean} */
    const building = ({ steps }) => steps.some((step) => line.times.get(step) > line.time);
    const own = figures.find(({ element }) => element === line.element);
    figure = own ?? figures.find(drawing) ?? figures.find(placing) ?? near.find(building) ?? figure;
    return { ...line, figure };
  });
}

/**
 * How far the record may be drawn. Until a line's results are `told`, that is short of them all.
 * @type {(line: Line, told: boolean) => number}
 */
function timeOf({ ids, times, time, before }, told) {
  return told ? time : Math.min(before, ...ids.map((id) => times.get(id) - 1));
}

/**
 * A table needn't keep the record's order, so a value that some line states goes by that line, and not by its time.
 * @type {(id: string, line: Line, told: boolean) => boolean}
 */
function hasCome(id, line, told) {
  if (!line.statedAt.has(id)) return !(line.times.get(id) > timeOf(line, told));
  const isAskedAgain = !told && line.ids.includes(id);
  return !isUntold(line, id, told) && !isAskedAgain;
}

/** @type {(mark: Element, line: Line, told: boolean) => boolean} */
function isPresent(mark, line, told) {
  const [from, until] = spanOf(mark);
  if (until === undefined) return hasCome(from, line, told);
  const isAtOnce = told || mark.dataset.step.startsWith(ASKED) || !line.ids.length;
  const time = isAtOnce ? line.time : Math.min(...line.ids.map((id) => line.times.get(id))) - 1;
  return !(line.times.get(from) > time || line.times.get(until) <= time);
}

/**
 * In the handout's own figures and tables, practice hides each mark whose value is still to come.
 * @type {(line: Line, told: boolean, isPractice: boolean) => void}
 */
function holdBack(line, told, isPractice) {
  for (const mark of all(document, "main .early")) mark.classList.remove("early");
  if (!isPractice) return;
  for (const mark of all(line.element.closest("article"), "[data-step]")) {
    const [id] = spanOf(mark);
    const isLater = line.times.get(id) > Math.max(timeOf(line, told), line.reached);
    mark.classList.toggle("early", line.statedAt.has(id) ? isUntold(line, id, told) : isLater);
  }
}

/**
 * Of a figure's drawings, the one that the line works on, else the one that was last drawn on.
 * @type {(drawings: Element[], line: Line, told: boolean) => Element}
 */
function drawingInHand(drawings, line, told) {
  /** @type {(drawing: Element) => Element[]} */
  const marksOf = (drawing) => all(drawing, "[data-step]");
  /** @type {(drawing: Element) => number} */
  const latest = (drawing) =>
    Math.max(-1, ...all(drawing, "[data-step]:not(.absent)").map((mark) => line.times.get(spanOf(mark)[0]) ?? -1));
  /** @type {(drawing: Element) => boolean} */
  const isOpen = (drawing) => told || latest(drawing) >= 0 || line.element.matches("tr");
  /** @type {(drawing: Element) => boolean} */
  const isOfLine = (drawing) => marksOf(drawing).some((mark) => line.ids.includes(spanOf(mark)[0]));
  const marked = drawings.filter((drawing) => marksOf(drawing).length);
  return marked.find((each) => isOfLine(each) && isOpen(each)) ?? marked.sort((a, b) => latest(b) - latest(a))[0];
}

class Panel {
  #element;
  /** @type {Figure} */
  #figure;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /**
   * Until a line's result is `told`, the figure stays as it was before that line.
   * @type {(line: Line, told: boolean, isPractice: boolean) => void}
   */
  show(line, told, isPractice) {
    const { figure, times } = line;
    this.#element.hidden = !figure;
    if (!figure) return;
    if (figure !== this.#figure) this.#copy(figure);

    const isOwn = figure.element === line.element;
    const isAhead = line.element.compareDocumentPosition(figure.element) & Node.DOCUMENT_POSITION_FOLLOWING;
    const isWhole = !isPractice && !isAhead && figure.element.matches("figure");
    this.#element.classList.toggle("borrowed", Boolean(isAhead));
    this.#element.classList.toggle("repeats", isOwn);
    this.#element.dataset.quantity = line.ids[0]?.split(".").at(-1) ?? "";
    for (const mark of all(this.#element, "[data-step]")) {
      const [from] = spanOf(mark);
      const isPlace = !times.has(from);
      const isPast = isWhole && (isOwn || times.get(from) <= line.time);
      mark.classList.toggle("absent", !isPast && !isPresent(mark, line, told));
      mark.classList.toggle("lit", told && line.ids.includes(from));
      mark.classList.toggle("flowing", isPlace && line.ids.some((id) => isAt(id, from)));
    }
    const drawings = all(this.#element, ".drawings > svg");
    const inHand = isOwn ? undefined : drawingInHand(drawings, line, told);
    for (const drawing of drawings) drawing.classList.toggle("set-aside", Boolean(inHand) && drawing !== inHand);
  }

  /** @type {(figure: Figure) => void} */
  #copy(figure) {
    const copy = document.createElement("figure");
    copy.append(...[...figure.content.children].map((child) => child.cloneNode(true)));
    for (const mark of all(copy, ".early")) mark.classList.remove("early"); // it would never be taken off the copy
    this.#element.replaceChildren(copy);
    this.#figure = figure;
  }
}
