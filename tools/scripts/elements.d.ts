// What holds of tracer's own pages, beyond what holds of any document.

/** Every element is HTML, SVG or MathML, and those all have a `dataset`, a `style` and the focus. */
interface Element extends HTMLOrSVGElement, ElementCSSInlineStyle {
  matches<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): this is HTMLElementTagNameMap[Tag];
}

/** What a selector finds. */
type Selected<S> = S extends keyof HTMLElementTagNameMap
  ? HTMLElementTagNameMap[S]
  : S extends keyof Selectors
    ? Selectors[S]
    : Element;

/** Each page lists here the selectors of which it needs to know more. */
interface Selectors {}

interface ParentNode {
  querySelector<S extends string>(selectors: S): Selected<S> | null;
  querySelectorAll<S extends string>(selectors: S): NodeListOf<Selected<S>>;
}
