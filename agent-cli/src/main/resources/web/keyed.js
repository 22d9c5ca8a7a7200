// Keeps a list in step with its data without redrawing what has not changed.

/**
 * Gives a function that shows items in a list. A row is made once for each key, and stays in place,
 * so it keeps its focus, selection and open parts.
 *
 * @param make gives `{element, update}` for an item; `update` is called with each new form of it
 */
export function keyedList(list, keyOf, make) {
  let rows = new Map();
  return (items) => {
    const panel = list.closest('.panel');
    const edge = panel.getBoundingClientRect().top;
    const old = rows;
    rows = new Map(items.map((item) => [keyOf(item), old.get(keyOf(item)) ?? make(item)]));
    const anchor = panel.scrollTop > 0
      && [...old].find(([key, { element }]) => rows.has(key) && element.getBoundingClientRect().bottom > edge)?.[1].element;
    const before = anchor && anchor.getBoundingClientRect().top;
    for (const [key, { element }] of old) if (!rows.has(key)) element.remove();
    items.forEach((item, at) => {
      const { element, update } = rows.get(keyOf(item));
      update(item);
      if (list.children[at] !== element) list.insertBefore(element, list.children[at] ?? null);
    });
    if (anchor) panel.scrollTop += anchor.getBoundingClientRect().top - before;
  };
}
