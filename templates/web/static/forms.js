// A form is text under dotted names, such as `options.steps.2.name`. The server does all the reading of it.

/** @type {(form: Form, keeps: (key: string) => boolean) => Form} */
const filtered = (form, keeps) => Object.fromEntries(Object.entries(form).filter(([key]) => keeps(key)));

/** @type {(form: Form, rename: (key: string) => string) => Form} */
const renamed = (form, rename) => Object.fromEntries(Object.entries(form).map(([key, text]) => [rename(key), text]));

/** @type {(form: Form, name: string | number) => Form} */
export const within = (form, name) =>
  renamed(
    filtered(form, (key) => key.startsWith(`${name}.`)),
    (key) => key.slice(`${name}.`.length),
  );

/** @type {(form: Form, name: string) => Form} */
export const without = (form, name) => filtered(form, (key) => !key.startsWith(`${name}.`));

/** @type {(name: string, form: Form) => Form} */
export const under = (name, form) => renamed(form, (key) => `${name}.${key}`);

/** @type {(form: Form, name: string, inner: Form) => Form} */
export const replacing = (form, name, inner) => ({ ...without(form, name), ...under(name, inner) });

/**
 * The forms under `name.1`, `name.2` and so on.
 * @type {(form: Form, name: string) => Form[]}
 */
export function itemsOf(form, name) {
  const all = within(form, name);
  const items = [];
  for (let item; Object.keys((item = within(all, items.length + 1))).length;) items.push(item);
  return items;
}

/** @type {(form: Form, name: string, items: Form[]) => Form} */
export const withItems = (form, name, items) =>
  Object.assign(without(form, name), ...items.map((item, index) => under(`${name}.${index + 1}`, item)));

/**
 * Equal for forms that say the same.
 * @type {(form: Form) => string}
 */
export const gist = (form) =>
  JSON.stringify(
    Object.entries(form)
      .filter(([, text]) => text)
      .sort(),
  );
