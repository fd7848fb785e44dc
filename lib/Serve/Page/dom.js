// Builds elements. Strings become text nodes, so no input is read as markup.

export const byId = (id) => document.getElementById(id);

/** `kind` is a tag with any classes, as in "span.badge.parallel". */
export function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const child of children.flat(Infinity)) if (child) made.append(child);
  return made;
}
