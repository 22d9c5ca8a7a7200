// The search bar of History.
import { h, isComposing, set } from '../dom.js';
import { say } from '../labels.js';

const PAUSE_MS = 300;
const KINDS = {
  message: [say('Message'), say('Search commit messages')],
  author: [say('Author'), say('Search names and addresses')],
  path: [say('Path'), say('Search paths, deleted ones too')],
  content: [say('Content'), say('Search text added or removed')],
};

export const NO_MATCH = {
  message: (text) => say('No commit has “{1}” in its message.', text),
  author: (text) => say('No author has “{1}” in their name or address.', text),
  path: (text) => say('No commit changes a path that holds “{1}”.', text),
  content: (text) => say('No commit adds or removes “{1}”.', text),
};

/** Calls `onSearch` with `{by, text}` after a pause in typing, and with null once the field is empty. */
export function searchBar(onSearch) {
  let timer;
  const send = () => {
    clearTimeout(timer);
    onSearch(field.value.trim() ? { by: by.value, text: by.value === 'content' ? field.value : field.value.trim() } : null);
  };
  const sendSoon = (event) => {
    clearTimeout(timer);
    if (!event.isComposing) timer = setTimeout(send, PAUSE_MS);
  };
  const keydown = (event) => {
    if (event.key === 'Escape') event.stopPropagation();
    if (isComposing(event)) return;
    if (event.key === 'Escape') field.value = '';
    if (event.key === 'Escape' || event.key === 'Enter') send();
  };
  const by = h('select', { 'aria-label': say('Search by') },
    Object.entries(KINDS).map(([value, [name]]) => h('option', { value }, name)));
  const field = h('input', {
    type: 'search', spellcheck: 'false', autocomplete: 'off', 'aria-label': say('Search history'),
    placeholder: KINDS.message[1], input: sendSoon, compositionend: sendSoon, keydown,
  });
  by.addEventListener('change', () => {
    set(field, { placeholder: KINDS[by.value][1] });
    send();
  });
  return h('div.history-search', { role: 'search' }, by, field);
}
