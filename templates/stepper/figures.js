// Which figure goes with a line, and how much of it is drawn by then. A mark's `data-step` is one of:
//   an id, "query1.row2.distance": the mark appears with that value;
//   a span, "epoch1.w/epoch2.w":   it is there from the one value until the other, and either may be left out;
//   a place, "epoch1.layer2":      it is always there, and lights up with any value of that place.

const spanOf = (mark) => mark.dataset.step.split("/");

const isAt = (id, place) => `.${id}`.includes(`.${place}.`);

function figuresIn(article) {
  return [...all(article, "template.scene"), ...all(article, "figure")].map((element) => {
    const content = element.content ?? element;
    return { element, content, steps: [...new Set(all(content, "[data-step]").map((mark) => spanOf(mark)[0]))] };
  });
}

/** Gives each line the figure that draws its values, else one that its step builds, else that of the line before. */
function illustrated(lines, article) {
  const figures = figuresIn(article);
  let figure = figures.find(({ element }) => !element.closest("section"));
  return lines.map((line) => {
    const near = figures.filter(({ element }) => element.closest("section") === line.element.closest("section"));
    const drawing = ({ steps }) => line.ids.some((id) => steps.includes(id));
    const placing = ({ steps }) => steps.some((step) => line.ids.some((id) => isAt(id, step)));
    const building = ({ steps }) => steps.some((step) => line.times.get(step) > line.time);
    const own = figures.find(({ element }) => element === line.element);
    figure = own ?? figures.find(drawing) ?? figures.find(placing) ?? near.find(building) ?? figure;
    return { ...line, figure };
  });
}

/** How far the record may be drawn. Until a line's results are `told`, that is short of them all. */
function timeOf({ ids, times, time, before }, told) {
  return told ? time : Math.min(before, ...ids.map((id) => times.get(id) - 1));
}

/** In the handout's own figures, practice hides each mark whose value is still to come. */
function holdBack({ element, times, reached }, time) {
  for (const mark of all(document, "main .early")) mark.classList.remove("early");
  for (const mark of all(element.closest("article"), "figure [data-step]")) {
    const due = times.get(spanOf(mark)[0]);
    mark.classList.toggle("early", due > Math.max(time, reached));
  }
}

class Panel {
  #element;
  #figure;

  constructor(element) {
    this.#element = element;
  }

  /** Until a line's result is `told`, the figure stays as it was before that line. */
  show(line, told, isPractice) {
    const { figure, times } = line;
    this.#element.hidden = !figure;
    if (!figure) return;
    if (figure !== this.#figure) this.#copy(figure);

    const isOwn = figure.element === line.element;
    const time = isOwn && !isPractice ? times.size : timeOf(line, told);
    const isAhead = line.element.compareDocumentPosition(figure.element) & Node.DOCUMENT_POSITION_FOLLOWING;
    this.#element.classList.toggle("borrowed", Boolean(isAhead));
    this.#element.classList.toggle("repeats", isOwn);
    this.#element.dataset.quantity = line.ids[0]?.split(".").at(-1) ?? "";
    for (const mark of all(this.#element, "[data-step]")) {
      const [from, until] = spanOf(mark);
      const isPlace = !times.has(from);
      mark.classList.toggle("absent", times.get(from) > time || times.get(until) <= time);
      mark.classList.toggle("lit", told && line.ids.includes(from));
      mark.classList.toggle("flowing", isPlace && line.ids.some((id) => isAt(id, from)));
    }
  }

  #copy(figure) {
    const copy = document.createElement("figure");
    copy.append(...[...figure.content.children].map((child) => child.cloneNode(true)));
    this.#element.replaceChildren(copy);
    this.#figure = figure;
  }
}
