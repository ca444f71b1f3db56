// A form is text under dotted names, such as `options.steps.2.name`. The server does all the reading of it.

const filtered = (form, keeps) => Object.fromEntries(Object.entries(form).filter(([key]) => keeps(key)));

const renamed = (form, rename) => Object.fromEntries(Object.entries(form).map(([key, text]) => [rename(key), text]));

export const within = (form, name) =>
  renamed(
    filtered(form, (key) => key.startsWith(`${name}.`)),
    (key) => key.slice(`${name}.`.length),
  );

export const without = (form, name) => filtered(form, (key) => !key.startsWith(`${name}.`));

export const under = (name, form) => renamed(form, (key) => `${name}.${key}`);

export const replacing = (form, name, inner) => ({ ...without(form, name), ...under(name, inner) });

/** The forms under `name.1`, `name.2` and so on. */
export function itemsOf(form, name) {
  const all = within(form, name);
  const items = [];
  for (let item; Object.keys((item = within(all, items.length + 1))).length;) items.push(item);
  return items;
}

export const withItems = (form, name, items) =>
  Object.assign(without(form, name), ...items.map((item, index) => under(`${name}.${index + 1}`, item)));

/** Equal for forms that say the same. */
export const gist = (form) =>
  JSON.stringify(
    Object.entries(form)
      .filter(([, text]) => text)
      .sort(),
  );
