// Builds the page from nodes. A string only ever becomes a text node, never markup.
import { explained } from './advice.js';
import { Label } from './labels.js';

// Control characters, and those that reorder what follows them, could disguise a name.
const UNSAFE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

export const byId = (id) => document.getElementById(id);

function visible(text) {
  return text.replace(UNSAFE, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** For each node that holds labels, the functions that word them again. */
const worders = new WeakMap();

/** Shows a string or a label through `write`, and a label again whenever the language changes. */
function word(node, words, write) {
  const worder = () => write(visible(String(words)));
  worder();
  if (words instanceof Label) worders.set(node, [...(worders.get(node) ?? []), worder]);
  return node;
}

function textNode(words) {
  const node = new Text();
  return word(node, words, (text) => (node.data = text));
}

export function reword() {
  const walker = document.createTreeWalker(document.body);
  while (walker.nextNode()) worders.get(walker.currentNode)?.forEach((worder) => worder());
}

/** Nodes from nested lists of nodes and strings, without the empty ones. */
function nodes(children) {
  return children
    .flat(Infinity)
    .filter(Boolean)
    .map((child) => (child instanceof Node ? child : textNode(child)));
}

/** An element from 'tag.class.class', optional attributes, and children. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  set(element, children[0]?.constructor === Object ? children.shift() : {});
  element.append(...nodes(children));
  return element;
}

/** Sets attributes. A function listens for the event of its name. */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value instanceof Label) word(element, value, (text) => element.setAttribute(name, text));
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
}

/** Replaces the content. The keyboard's focus stays with the element of the same data-key. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...nodes(children));
  if (focused && !element.contains(document.activeElement)) {
    const key = focused.dataset.key;
    const same = [...element.querySelectorAll('[data-key]')].find((e) => e.dataset.key === key);
    (same ?? element.closest('[tabindex]'))?.focus({ preventScroll: true });
  }
}

/** The second half of a double click does nothing: it may land on the step that follows. */
export function button(style, label, action, attributes = {}) {
  const click = (event) => event.detail < 2 && action();
  return h(`button.${style}`, { type: 'button', click, ...attributes }, label);
}

/** Text with its `code` and **bold** parts set apart. */
export function inline(text) {
  return text.split(/(`[^`\n]+`|\*\*[^*\n]+\*\*)/).map((part, i) => {
    if (i % 2 === 0) return part;
    return part[0] === '`' ? h('code', part.slice(1, -1)) : h('strong', part.slice(2, -2));
  });
}

export const badge = (tone, text) => h(`span.badge.${tone}`, text);

export const empty = (title, text) => h('div.empty', h('strong', title), h('p', text));

export const problem = (error) => h('div.problem', explained(error));

/** The time of day for today, and otherwise the date. */
export function when(iso) {
  const date = new Date(iso);
  if (Number.isNaN(date.getTime())) return null;
  const today = date.toDateString() === new Date().toDateString();
  const style = today ? { timeStyle: 'short' } : { dateStyle: 'medium' };
  const worded = (form) => new Label('{1}', [{ toString: () => date.toLocaleString(document.documentElement.lang === 'zh' ? 'zh' : [], form) }]);
  return h('time', { datetime: iso, title: worded({ dateStyle: 'medium', timeStyle: 'medium' }) }, worded(style));
}

/** Gives a function that calls `draw` only with data that differs from the last it drew. */
export function onChange(draw) {
  let drawn;
  return (data) => {
    const text = JSON.stringify(data);
    if (text === drawn) return;
    drawn = text;
    draw(data);
  };
}

export const isTextField = (element) => element.matches('textarea, select, input:not([type=checkbox], [type=radio])');

/** Whether a key belongs to an input method. Safari ends the composition first, and leaves only the code. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
