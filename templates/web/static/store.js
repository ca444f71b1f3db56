// Work that is kept in the browser's own storage, with undo and redo. A state is never changed, only replaced.

const MOST_STEPS = 200;
const MOST_HISTORY = 600_000; // characters of each store's history that outlast a reload
const PAUSE = 1500; // milliseconds, after which more typing in a field is a new step

const unsaved = new Set();

function stored(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

/** The browser may refuse: its storage can be full, or turned off. */
function store(area, key, text) {
  try {
    window[area].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export class Store extends EventTarget {
  #key;
  #past = [];
  #future = [];
  #last = {};

  constructor(name, initial) {
    super();
    this.#key = `tracer.${name}`;
    this.state = { ...initial, ...stored("localStorage", this.#key) };
    const history = stored("sessionStorage", this.#key);
    if (history?.present === JSON.stringify(this.state)) [this.#past, this.#future] = [history.past, history.future];
    addEventListener("pagehide", () => this.#keepHistory());
    addEventListener("storage", ({ key, newValue }) => key === this.#key && newValue && this.#adopt(newValue));
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** One step of undo. Changes in the same `field` without a pause are one step, as are those of one `gesture`. */
  change(changes, { field, gesture } = {}) {
    const last = this.#last;
    const goesOn = gesture ? gesture === last.gesture : field && field === last.field && Date.now() < last.time + PAUSE;
    if (!goesOn) this.#past = [...this.#past, this.state].slice(-MOST_STEPS);
    this.#future = [];
    this.#last = { field, gesture, time: Date.now() };
    this.amend(changes);
  }

  /** A change that is no step of its own. */
  amend(changes) {
    this.#become({ ...this.state, ...changes });
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  watch(listener) {
    this.addEventListener("change", listener);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.state);
    this.#last = {};
    this.#become(from.pop());
  }

  #become(state) {
    this.state = state;
    unsaved[store("localStorage", this.#key, JSON.stringify(state)) ? "delete" : "add"](this);
    document.getElementById("unsaved").hidden = !unsaved.size;
    this.dispatchEvent(new Event("change"));
  }

  /** Another tab's work is taken over, so that this tab never writes an older state on top of it. */
  #adopt(text) {
    this.state = JSON.parse(text);
    [this.#past, this.#future, this.#last] = [[], [], {}];
    this.dispatchEvent(new Event("change"));
  }

  #keepHistory() {
    const present = JSON.stringify(this.state);
    const steps = Math.max(1, Math.floor(MOST_HISTORY / 2 / present.length));
    const history = { present, past: this.#past.slice(-steps), future: this.#future.slice(-steps) };
    store("sessionStorage", this.#key, JSON.stringify(history));
  }
}

/** Several pieces of work, of which one may be open. One that was never edited makes way for the next. */
export class Shelf extends Store {
  constructor(name) {
    super(name, { items: [], current: null });
  }

  get current() {
    return this.state.items.find(({ id }) => id === this.state.current);
  }

  /** Those that hold some work, the latest first. */
  get kept() {
    return this.state.items.filter(({ edited }) => edited).sort((a, b) => b.edited - a.edited);
  }

  open(item) {
    const id = crypto.randomUUID();
    const changes = { items: [...this.kept, { ...item, id }], current: id };
    if (this.state.items.length) this.change(changes);
    else this.amend(changes);
  }

  choose(id) {
    this.change({ current: id });
  }

  remove(id) {
    this.change({ items: this.state.items.filter((item) => item.id !== id) });
  }

  edit(changes, step) {
    this.change(this.#with({ ...changes, edited: Date.now() }), step);
  }

  /** Like `amend`, for one item. */
  note(changes, id = this.state.current) {
    this.amend(this.#with(changes, id));
  }

  #with(changes, id = this.state.current) {
    return { items: this.state.items.map((item) => (item.id === id ? { ...item, ...changes } : item)) };
  }
}
