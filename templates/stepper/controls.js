// The stepper's state, and the buttons and keys that change it.

const PACE = 1800; // milliseconds a line, when playing

/** @type {<Name extends string>(name: Name) => Controls[Name]} */
const control = (name) => document.getElementById(`stepper-${name}`);

/** @type {[anchor: string, order: string[]][]} */
const orders = JSON.parse(control("order").textContent);
const lines = orders.flatMap(([anchor, order]) => {
  const article = document.getElementById(anchor);
  return article ? illustrated(linesIn(article, order), article) : [];
});
const panel = new Panel(control("panel"));
const givens = new Givens(control("givens"));
const state = { on: false, at: 0, revealed: 0, timer: 0, hasChosenData: false };

const isPractising = () => state.on && control("practice").checked;

const secrets = () => (isPractising() ? secretsOf(lines[state.at]).slice(state.revealed) : []);

const isFinished = () => state.at === lines.length - 1 && !secrets().length;

function markLines() {
  lines.forEach(({ element, lead }, i) => {
    const isAhead = state.on && i > state.at;
    for (const part of [...lead, element]) {
      part.classList.toggle("ahead", isAhead);
      part.toggleAttribute("inert", isAhead);
    }
    if (state.on && i === state.at) element.setAttribute("aria-current", "step");
    else element.removeAttribute("aria-current");
  });
}

function render() {
  const line = lines[state.at];
  const position = `${state.at + 1} of ${lines.length}`;
  document.body.classList.toggle("stepping", state.on);
  document.body.classList.toggle("practising", isPractising());
  control("start").hidden = state.on;
  control("bar").hidden = control("dock").hidden = !state.on;
  markLines();
  const hidden = secrets();
  veil(hidden[0], line.element);
  holdBack(line, !hidden.length, isPractising());
  holdShading(lines, isPractising() ? state.at + Number(!hidden.length) : lines.length);
  if (!state.on) return;

  panel.show(line, !hidden.length, isPractising());
  givens.show(line, control("data").checked);
  control("slider").valueAsNumber = state.at + 1;
  control("count").textContent = position;
  control("forward").textContent = hidden.length ? "Reveal" : "Forward";
  control("back").ariaDisabled = String(state.at === 0);
  control("forward").ariaDisabled = String(isFinished());
  const words = [line.heading, spoken(line.element), hidden.length ? "The result is hidden." : ""];
  control("voice").textContent = `Line ${position}. ${words.join(" ")}`;
  bringIntoView(line.element, hidden[0]?.[0] ?? secretsOf(line).at(-1)?.[0]);
}

/**
 * Centres a line in the part of the window that the controls leave free or, if it doesn't fit there, its result.
 * @type {(line: Element, result?: Element) => void}
 */
function bringIntoView(line, result = line) {
  const isDocked = getComputedStyle(control("dock")).position === "static";
  const free = (isDocked ? document.querySelector(".stepper") : control("bar")).getBoundingClientRect().top;
  const { top, height } = (line.getBoundingClientRect().height > free ? result : line).getBoundingClientRect();
  const scroller = line.closest(".display, .table");
  if (scroller) {
    const [box, wanted] = [scroller, result].map((element) => element.getBoundingClientRect());
    scroller.scrollLeft += Math.min(wanted.right - box.right + 8, wanted.left - box.left);
  }
  window.scrollBy({ top: top - Math.max((free - height) / 2, 8) });
}

/** A formula or a table that is wider than a phone scrolls, which the keyboard must be able to do too. */
function makeScrollersFocusable() {
  for (const box of all(document, "main :is(.display, .table, p, li)")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}

/** @type {(at: number) => void} */
function goTo(at) {
  Object.assign(state, { at: Math.min(Math.max(at, 0), lines.length - 1), revealed: 0 });
  render();
}

function forward() {
  if (secrets().length) {
    state.revealed += 1;
    render();
  } else if (!isFinished()) goTo(state.at + 1);
}

function pause() {
  clearInterval(state.timer);
  state.timer = 0;
  control("play").textContent = "Play";
}

function play() {
  if (isFinished()) goTo(0);
  control("play").textContent = "Pause";
  state.timer = setInterval(() => {
    forward();
    if (isFinished()) pause();
  }, PACE);
}

/** @type {(on: boolean) => void} */
function turn(on) {
  state.on = on;
  render();
  makeScrollersFocusable();
  control(on ? "forward" : "start").focus({ preventScroll: true });
}

/**
 * Whatever the reader does by hand stops the playing.
 * @type {(action: () => void) => () => void}
 */
const byHand = (action) => () => {
  pause();
  action();
};

const actions = {
  start: () => turn(true),
  close: byHand(() => turn(false)),
  back: byHand(() => goTo(state.at - 1)),
  forward: byHand(forward),
  play: () => (state.timer ? pause() : play()),
  practice: byHand(() => {
    if (!state.hasChosenData) control("data").checked = isPractising();
    goTo(state.at);
  }),
  data: () => {
    state.hasChosenData = true;
    render();
  },
};

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  PageUp: actions.back, // what a presenter's clicker sends
  PageDown: actions.forward,
  Home: byHand(() => goTo(0)),
  End: byHand(() => goTo(lines.length - 1)),
  Escape: actions.close,
};

/** @type {(event: KeyboardEvent) => void} */
function onKey(event) {
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const { key, target } = event;
  const isFocusable = target instanceof Element && target.matches("[tabindex]");
  const scrolls = key.startsWith("Arrow") && isFocusable && target.scrollWidth > target.clientWidth;
  if (!state.on || isModified || scrolls || !KEYS[key]) return;
  event.preventDefault();
  KEYS[key]();
}

if (lines.length) {
  for (const [name, action] of Object.entries(actions)) control(name).addEventListener("click", action);
  control("slider").max = String(lines.length);
  control("slider").addEventListener("input", byHand(() => goTo(control("slider").valueAsNumber - 1)));
  document.addEventListener("keydown", onKey);
  document.querySelector(".stepper").hidden = false;
  document.fonts.ready.then(makeScrollersFocusable);
  window.addEventListener("resize", makeScrollersFocusable);
}
