// The types that the scripts in templates/web/static share.

type Axis = import("../../templates/web/static/axis.js").Axis;
type Panel = import("../../templates/web/static/panel.js").Panel;
type Status = import("../../templates/web/static/messages.js").Status;
type Store<State extends object> = import("../../templates/web/static/store.js").Store<State>;

// Elements

interface HTMLElementTagNameMap {
  "handout-piece": HTMLElement & { html: string };
}

/** The elements of templates/web/*.html.jinja that are more than any HTML element. */
interface Ids {
  "at-hand": HTMLDetailsElement;
  "class-sheet": HTMLDetailsElement;
  exams: HTMLSelectElement;
  feedback: HTMLDialogElement;
  gallery: HTMLDialogElement;
  "gallery-search": HTMLInputElement;
  "mark-class": HTMLButtonElement;
  plane: SVGSVGElement;
  previewed: HTMLSelectElement;
  question: HTMLElementTagNameMap["handout-piece"];
  "sheet-type": HTMLButtonElement;
  still: HTMLElementTagNameMap["handout-piece"];
  title: HTMLTextAreaElement;
}

type WithId<Id> = Id extends keyof Ids ? Ids[Id] : HTMLElement;

interface Selectors {
  ".paper": HTMLElement;
  ".view": HTMLElement;
  ".waiting": HTMLElement;
  '[name="sheet"]:checked': HTMLInputElement;
  "iframe:not(.loading)": HTMLIFrameElement;
  "input:checked": HTMLInputElement;
  "nav a": HTMLAnchorElement;
  [view: `[data-view="${string}"]`]: HTMLElement;
}

type EventOn<Target, Kind = Event> = Kind & { target: Target };

type Listeners<Target> = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: EventOn<Target, HTMLElementEventMap[Name]>) => void;
};

type Attributes<Target = HTMLElement> = Listeners<Target> & Record<string, string | number | boolean | Function>;

type Maker<Tags> = <Tag extends keyof Tags>(
  tag: Tag,
  attributes?: Attributes<Tags[Tag]>,
  ...children: Child[]
) => Tags[Tag];

type Child = Node | string | number | false | Child[];

type TextControl = HTMLInputElement | HTMLTextAreaElement;

// Controls

/** As much of a catalogue's field as a control needs. A tick sends its `values` for yes and no. */
type Description = Partial<Field> & { values?: string[] };

type ChangingChoices = Omit<Description, "choices"> & { choices: () => Choice[] };

type AskedField = Description & { isSingle?: boolean; hasLabels?: boolean };

/** All that a simple control asks of its panel. */
type Owner = Pick<Panel, "value" | "set" | "follow">;

type Builder<Needed = Owner> = (panel: Needed, name: string, field: Description) => HTMLElement;

interface Source {
  form: Form;
  edit(form: Form, step?: Step): void;
}

interface GridLook {
  /** Fixes the columns. */
  titles?: string[];
  /** The fewest columns. */
  least?: number;
  /** Allows one row only. */
  isVector?: boolean;
  /** Makes the first row names. */
  hasHeader?: boolean;
  /** Keeps it from being edited for the moment. */
  isFrozen?: boolean;
  marks?: (row: number) => RowMark;
  /** They stand under the columns' names. */
  hints?: string[];
  unused?: number[];
}

interface RowMark {
  number?: number;
  style?: Style;
  colours?: string[];
}

// Views

interface View {
  store: Pick<Store<object>, "canUndo" | "canRedo" | "undo" | "redo" | "watch">;
  enter(): void;
}

/** One of the user's problems, or an example, which has only a `form`. */
type Chosen = Pick<Problem, "form"> & Partial<Problem>;

interface GalleryUses {
  onItem(item: Chosen): void;
  onFile(file: File): void;
  withCurrent?: boolean;
}

/** `most` is in bytes. */
interface Sending {
  query?: Record<string, string>;
  most?: number;
}

// The plot

interface Point {
  at: number[];
  index: number;
  style: Style;
  label?: string;
  isQuery?: boolean;
  isHandle?: boolean;
}

interface Brush extends Omit<RowMark, "number"> {
  name: string;
  label?: string;
  isQuery?: boolean;
}

/** Of a mark or, with none, of the grid. It began at the pixel `from`, when the point or the bounds were `start`. */
interface Drag {
  from: number[];
  start: number[];
  mark?: Element;
  gesture?: string;
  areWhole?: boolean[];
  isPan?: boolean;
}

/** What an edit of a point may change in place. `labels` are the queries'. */
interface EditedTable extends Pick<Table, "cells" | "lines"> {
  queries: Rows;
  labels: string[];
  columns: number[];
}

// Stored work

type StorageArea = "localStorage" | "sessionStorage";

/** What decides whether a change joins the last step of undo. */
interface Step {
  field?: string;
  gesture?: string;
}

interface Item {
  id: string;
  form: Form;
  edited?: number;
}

interface Problem extends Item {
  bounds?: number[];
  /** The `uid` of the exam's question that follows its edits. */
  question?: string;
  /** The label column, and each method's options, as they were before the method was changed. */
  label?: string;
  options?: Record<string, Form>;
}

interface Attempt extends Item {
  /** What fresh numbers are drawn from. */
  model: Form;
  answers: Form;
  /** How many were taken, for each blank. */
  hints: Record<string, number>;
  /** The gist of the answers that were last checked. */
  checked?: string;
}

interface Settings {
  encoding: string;
  /** The exam last downloaded. */
  made: Reply<SetPaper>;
  knowsAddress: boolean;
}

interface Sitting {
  paper: Reply<SetPaper>;
  cells: Rows;
  /** On reading the sheet's file. */
  notes: string[];
  rules: Form;
  /** If so, a reload marks the class again. */
  isMarked: boolean;
}
