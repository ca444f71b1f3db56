// What tracer/web sends to the page, as far as the scripts read it.

/** Text under dotted names. */
type Form = Record<string, string>;
type Rows = string[][];

/** As it is sent, and as it is shown. */
type Choice = [value: string, text: string];

interface Fault {
  field: string;
  message: string;
}

/** With an `error`, the rest may be missing. */
type Reply<Content = unknown> = Partial<Content> & { error?: Fault; notes?: string[]; saved?: File };

interface Routes {
  "/check": Marks;
  "/example": { form: Form };
  "/exam/open": { form: Form };
  "/exam/preview": { html: string; points: number[]; students: number };
  "/exam/roster": { roster: string };
  "/exam/save": unknown;
  "/exam/starter": { form: Form };
  "/exam/values": Values;
  "/exam/versions": unknown;
  "/fresh": { form: Form };
  "/hints": { hints: string[] };
  "/marking/gradebook": Gradebook;
  "/marking/open": SetPaper;
  "/marking/problem": SetPaper;
  "/marking/sheet": { cells: Rows };
  "/picture": Picture;
  "/progress": { share: number };
  "/question": { html: string; blanks: Asked[] };
  "/thumbnail": Picture;
  "/upload": { form: Form; changes: Form };
  "/walkthrough": { html: string };
  [download: `/download/${string}` | `/marking/download/${string}`]: unknown;
}

// The catalogue

interface Catalogue {
  methods: Method[];
  welcome: string;
  fields: Record<string, Field[]>;
  looks: { ink: string; colours: string[]; class_symbols: Outline[]; symbols: Record<string, Outline> };
  usual_address: string;
  most_bytes: number;
  most_archive_bytes: number;
}

type Outline = [path: string, inside: string, width: number];

interface Method {
  id: string;
  name: string;
  topic: string;
  summary: string;
  has_table: boolean;
  has_label: boolean;
  options: Field[];
  first_options: Form;
  examples: [name: string, title: string][];
}

interface Field {
  key: string;
  label: string;
  help: string;
  default: string;
  kind: "line" | "lines" | "pairs" | "select" | "tick" | "ticks" | "grid" | "list";
  depths: number[];
  choices: Choice[];
  is_common: boolean;
  wide: boolean;
  when: Record<string, string[]>;
  inner: Field[];
}

// A problem's picture

interface Picture {
  table: Table;
  plane: Plane;
  still: string;
  answer: string;
}

interface Table {
  title: string[];
  cells: Rows;
  /** The line of `cells` that each row of the data is on. */
  lines: number[];
  /** Columns of `cells`. */
  features: number[];
  labels: number[];
  classes: string[];
  positive: string;
  has_header: boolean;
  is_used: boolean;
  is_whole: boolean;
}

/** A class's index, or the name of a symbol. */
type Style = number | string;

interface Plane {
  axes: string[];
  /** Left, right, bottom and top. */
  bounds: number[];
  side: number;
  strip: [height: number, level: number] | null;
  layer: string;
  key: string;
  rows: number[][];
  queries: number[][];
  handles: number[][];
  handles_field: [name: string, label: string];
  styles: Style[];
  row_labels: string[];
  classes: [label: string, style: Style][];
  colours: string[];
  is_fit: boolean;
}

// Practice, exams and marking

interface Asked {
  id: string;
  meaning: string;
  label: string;
  like: string;
}

interface Marked {
  id: string;
  verdict: string;
  why: string;
  remark: string;
}

interface Marks {
  answers: Marked[];
  earned: number;
  out_of: number;
}

interface Values {
  values: [id: string, meaning: string][];
  usual: string[][];
}

interface SetPaper {
  title: string;
  versions: number;
  /** What the server needs again to mark it. The page never looks inside. */
  set: object;
  empty: Rows;
  hints: Record<string, string>;
}

interface Gradebook {
  html: string;
  mean: number;
  students: Student[];
  mistakes: [did: string, names: string[]][];
  asked: { name: string; meaning: string; verdicts: Record<string, number> }[];
}

interface Student {
  name: string;
  id: string;
  fault: string;
  version: number;
  points: number;
  out_of: number;
  score: number;
  subtotals: Record<string, [points: number, outOf: number]>;
  first_slip: string;
  fits_version: number;
  unreadable: [column: string, reason: string][];
  doubts: [asked: string, typed: string, doubt: string][];
  unmarked: string[];
}
