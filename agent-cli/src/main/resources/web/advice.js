// Shows the server's advice. It comes in parts, and only the server says which of them are controls.
import { act, run } from './api.js';
import { button, h } from './dom.js';
import { say } from './labels.js';

const PANELS = { journal: say('Journal'), review: say('Review') };
const CALLS = { undo: say('Undo'), redo: say('Redo'), rewind: say('Rewind'), checkpoint: say('Checkpoint') };
const ANYWAY = { undo: say('Undo anyway'), redo: say('Redo anyway') };

// These two draw as they load, so they cannot load ahead of dom.js, which needs this module.
const draft = async (text) => (await import('./chat/field.js')).draft(text);
const openPanel = async (name) => (await import('./tabs.js')).openPanel(name, true);

const PARTS = {
  text: ({ text }) => text,
  code: ({ text }) => h('code', text),
  terminal: ({ text }) => [h('code', text), ' ', say('(in a terminal)')],
  ask: ({ text }, style) => button(style, text, () => act('ask', { text })),
  draft: ({ text }, style) =>
    button(`${style}.draft`, text, () => draft(text), { title: say('Puts this in the request field') }),
  panel: ({ text }, style) => button(style, PANELS[text], () => openPanel(text)),
  call({ text: tool, args }, style) {
    const label = args.with_later ? say('Undo with the later requests') : CALLS[tool];
    return button(style, label, () => run(label, [tool, args]));
  },
  anyway: ({ text: tool, args }, style) =>
    button(style, ANYWAY[tool], () => act('anyway', { words: String(ANYWAY[tool]), tool, args })),
};

const drawn = (parts, style) => parts.map((part) => PARTS[part.kind](part, style));

/** A paragraph of advice, or nothing if none of it applies to the page. */
export const advised = (selector, parts) => parts.length > 0 && h(selector, drawn(parts, 'advice'));

/** What goes inside an error's box. One that the page made itself has no parts. */
export function explained({ message, hint, advice }) {
  if (!advice) return [h('p', message), hint && h('p.muted', hint)];
  return [
    advised('p', advice.message),
    advised('p.muted', advice.hint),
    advice.ways && h('div.choices.ways', drawn(advice.ways, 'plain')),
  ];
}

/** Whether one of the notes that end a request says that it can be undone or redone. */
export const offersWayBack = (parts) => parts.some(({ kind, text, args }) => kind === 'call' && ['undo', 'redo'].includes(text) && !args.id);
