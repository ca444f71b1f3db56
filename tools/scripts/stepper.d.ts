// The types that the scripts in templates/stepper share.

interface Selectors {
  ".stepper": HTMLElement;
  "tbody > tr": HTMLTableRowElement;
}

/** The controls of stepper.html.jinja, by the ends of their ids. */
interface Controls extends Record<string, HTMLElement> {
  data: HTMLInputElement;
  practice: HTMLInputElement;
  slider: HTMLInputElement;
}

/** What is shown in one go, with the heading or sentence that leads up to it. */
interface Group {
  element: Element;
  lead: Element[];
}

/** A time is a position in the record's order of ids. */
interface Line extends Group {
  heading: string;
  index: number;
  ids: string[];
  /** The ids that no earlier line states. */
  fresh: string[];
  /** Each id's time. */
  times: Map<string, number>;
  /** The index of the line by which each id has been stated. */
  statedAt: Map<string, number>;
  /** The times at which the line starts and ends, and the furthest of any line before it. */
  before: number;
  time: number;
  reached: number;
  figure?: Figure;
}

interface Figure {
  element: Element;
  content: ParentNode;
  /** The ids and places at which its marks appear. */
  steps: string[];
}

/** The elements that show one result. */
type Secret = Element[];
