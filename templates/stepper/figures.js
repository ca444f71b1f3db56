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

class Panel {
  #element;
  #figure;

  constructor(element) {
    this.#element = element;
  }

  /** Until a line's result is `told`, the figure stays as it was before that line. */
  show(line, told) {
    const { figure, times } = line;
    this.#element.hidden = !figure;
    if (!figure) return;
    if (figure !== this.#figure) this.#copy(figure);

    const isOwn = figure.element === line.element;
    const time = isOwn ? times.size : told ? line.time : line.before;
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
