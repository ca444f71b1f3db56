// A panel of controls that shows a form, and edits it. It is built anew only when its shape changes.

import { h } from "./dom.js";
import { itemsOf, withItems } from "./forms.js";

export class Panel {
  /** @type {string} */
  #shape;
  /** @type {(() => void)[]} */
  #updates = [];
  /** @type {Map<string, boolean>} */
  #opened = new Map();

  /**
   * `source` has the `form`, and can `edit` it. `build` gives the elements, for any form of the same `shape`.
   * @param {Element} root
   * @param {Source} source
   * @param {(panel: Panel) => HTMLElement[]} build
   * @param {(form: Form) => unknown} shape
   */
  constructor(root, source, build, shape = () => null) {
    this.root = root;
    this.source = source;
    this.build = build;
    this.shapeOf = shape;
  }

  get form() {
    return this.source.form;
  }

  /** @type {(name: string) => string} */
  value(name) {
    return this.form[name] ?? "";
  }

  /** @type {(name: string, text: string, field?: string | null) => void} */
  set(name, text, field = name) {
    this.source.edit({ ...this.form, [name]: text }, { field });
  }

  /**
   * Changes a numbered list, and then gives the focus to the control of that name.
   * @type {(name: string, change: (items: Form[]) => Form[], focus?: string) => void}
   */
  changeItems(name, change, focus) {
    this.source.edit(withItems(this.form, name, change(itemsOf(this.form, name))));
    if (focus) this.focus(focus);
  }

  /** @type {(name: string) => void} */
  focus(name) {
    const found = this.root.querySelector(`[data-name="${name}"], [data-key="${name}"]`);
    const control = found?.matches(".field") ? found.querySelector("input, textarea, select") : found;
    for (let fold = control?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    control?.focus();
  }

  /**
   * `update` is called whenever the form changes.
   * @type {(update: () => void) => void}
   */
  follow(update) {
    this.#updates.push(update);
  }

  /**
   * A fold that stays as the user left it.
   * @type {(key: string, summary: Child, children: Child, attributes?: Attributes) => HTMLDetailsElement}
   */
  fold(key, summary, children, { open = false, ...attributes } = {}) {
    const fold = h(
      "details",
      { ...attributes, open: this.#opened.get(key) ?? open },
      h("summary", {}, summary),
      children,
    );
    fold.addEventListener("toggle", () => this.#opened.set(key, fold.open));
    return fold;
  }

  render() {
    const shape = JSON.stringify(this.shapeOf(this.form));
    if (shape !== this.#shape) {
      const key = this.root.contains(document.activeElement) && document.activeElement.dataset.key;
      const { scrollTop } = this.root;
      this.#shape = shape;
      this.#updates = [];
      this.root.replaceChildren(...this.build(this).flat().filter(Boolean));
      for (const update of this.#updates) update();
      this.root.scrollTop = scrollTop;
      if (key) this.root.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });
    } else {
      for (const update of this.#updates) update();
    }
  }
}

/**
 * The form of a shelf's open item, as a panel's source.
 * @type {(shelf: import("./store.js").Shelf<Item>) => Source}
 */
export const formOn = (shelf) => ({
  get form() {
    return shelf.current.form;
  },
  edit: (form, step) => shelf.edit({ form }, step),
});
