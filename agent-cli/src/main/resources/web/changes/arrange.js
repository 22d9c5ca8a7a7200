// Updates a list without touching the elements that stay, so they keep their focus and selected text.

export function arrange(parent, elements) {
  const staying = new Set(elements);
  const hadFocus = parent.contains(document.activeElement);
  for (const child of [...parent.children]) if (!staying.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const element of elements) {
    if (element === next) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
  }
  if (hadFocus && !parent.contains(document.activeElement)) parent.closest('[tabindex]').focus({ preventScroll: true });
}
