// Typed text whose conflict has changed or gone. It stays on show until it is in the file, or is dismissed.
import { post } from '../api.js';
import { button, h } from '../dom.js';
import { say } from '../labels.js';

const cards = new Map();

function card({ key, path, text }, drafts) {
  const dismiss = () => {
    drafts.remove(key);
    cards.get(key).remove();
    cards.delete(key);
  };
  const field = h('textarea', { readonly: true, rows: Math.min(8, text.split('\n').length), 'aria-label': say('Your text for {1}', path) });
  field.value = text;
  return h('section.left-over',
    h('p', say('What you typed for a conflict in {1} is not in the file, and no longer has a place here. Copy what you need.', path)),
    field,
    button('plain', say('Throw this text away'), dismiss));
}

/** A text that cannot be checked, such as one too long to send, is kept. */
const isWritten = ({ path, text }) =>
  post('conflict/written', { path, text: `${text}\n` }).then((reply) => reply.written, () => false);

/** Looks after the drafts that have no place among the conflicts. */
export async function leftOver(element, drafts, hasPlace) {
  for (const draft of drafts.all()) {
    if (hasPlace(draft)) {
      cards.get(draft.key)?.remove();
      cards.delete(draft.key);
    } else if (!cards.has(draft.key)) {
      if (!draft.text?.trim() || await isWritten(draft)) drafts.remove(draft.key);
      else cards.set(draft.key, element.appendChild(card(draft, drafts)));
    }
  }
}
