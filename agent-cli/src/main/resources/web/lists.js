// Changes a list of elements without disturbing the person who is reading it.

/** Makes these the children. An element that is moved loses its focus, so those that are in order stay put. */
export function arrange(parent, wanted) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const staying = new Set(wanted);
  for (const child of [...parent.children]) if (!staying.has(child)) child.remove();
  let next = parent.firstChild;
  for (const element of wanted) {
    if (element === next) next = next.nextSibling;
    else parent.insertBefore(element, next);
  }
  if (focused && focused !== document.activeElement) {
    (focused.isConnected ? focused : parent.closest('[tabindex]')).focus({ preventScroll: true });
  }
}

/** The index of the first element that is not scrolled past, or null while the scroller is hidden. */
export function firstInView(scroller, elements) {
  if (!scroller.clientHeight) return null;
  const { top } = scroller.getBoundingClientRect();
  let low = 0, high = elements.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (elements[middle].getBoundingClientRect().bottom > top) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Makes a change, and scrolls the elements in view back to where they were. At the very top, new ones just appear. */
export function keepingPlace(scroller, elements, change) {
  const { bottom } = scroller.getBoundingClientRect();
  const inView = [];
  for (let i = firstInView(scroller, elements); scroller.scrollTop > 0 && i < elements.length; i++) {
    const { top } = elements[i].getBoundingClientRect();
    if (top > bottom) break;
    inView.push([elements[i], top]);
  }
  change();
  const [element, was] = inView.find(([each]) => each.isConnected) ?? [];
  const shift = element ? element.getBoundingClientRect().top - was : 0;
  // Even a scroll by nothing would stop one that is still gliding.
  if (Math.abs(shift) >= 1) scroller.scrollTop += shift;
}

/**
 * Gives a function that shows items in a list. A row is made once for each key, and stays in place,
 * so it keeps its focus, selection and open parts.
 *
 * @param make gives `{element, update}` for an item; `update` is called with each new form of it
 */
export function keyedList(list, keyOf, make) {
  let rows = new Map();
  return (items) => keepingPlace(list.closest('.panel'), list.children, () => {
    rows = new Map(items.map((item) => [keyOf(item), rows.get(keyOf(item)) ?? make(item)]));
    items.forEach((item) => rows.get(keyOf(item)).update(item));
    arrange(list, [...rows.values()].map((row) => row.element));
  });
}
