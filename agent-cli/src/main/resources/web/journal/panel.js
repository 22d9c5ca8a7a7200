// The Journal panel: requests, agents' commands, checkpoints and outside changes, newest first.
import { act, get, run } from '../api.js';
import { button, byId, empty, fill, h } from '../dom.js';
import { keyedList } from '../lists.js';
import { say } from '../labels.js';
import { entryRow } from './entry.js';

const PAGE = 100, MOST = 2000;
let count = PAGE;

const name = h('input', {
  maxlength: 200, autocomplete: 'off', placeholder: say('Name this state (optional)'), 'aria-label': say('Name of the checkpoint'),
});
const redo = button('plain', say('Redo'), () => act('redo'), { hidden: true, title: say('Brings back what was last undone') });
const list = h('ol.timeline');
const none = h('div', { hidden: true }, empty(say('No change yet'), say('Each change to this repository shows here, with a way to undo it.')));
const older = button('plain', say('Show older entries'), showOlder, { hidden: true });
const end = h('p.muted', { hidden: true }, say('The page shows the newest {1} entries.', MOST));
const show = keyedList(list, ({ entries }) => entries[0].request_id, entryRow);

async function checkpoint(event) {
  event.preventDefault();
  const given = name.value;
  const words = given.trim() ? say('Checkpoint "{1}"', given.trim()) : say('Checkpoint');
  if (await run(words, ['checkpoint', { name: given }]) && name.value === given) name.value = '';
}

function showOlder() {
  count = Math.min(MOST, count * 2);
  refresh();
}

/** The entries of each request, oldest first within it. */
function byRequest(entries) {
  const requests = new Map();
  for (const entry of entries) requests.set(entry.request_id, [entry, ...(requests.get(entry.request_id) ?? [])]);
  return [...requests.values()];
}

fill(byId('journal'),
  h('form.marking', { submit: checkpoint }, name, h('button.plain', { type: 'submit' }, say('Save a checkpoint')), redo),
  list, none, older, end);

export async function refresh() {
  const asked = count;
  const { entries, can_redo: canRedo } = await get('journal', { count });
  if (asked !== count) return;
  show(byRequest(entries).map((own) => ({ entries: own, newest: entries[0].id })));
  redo.hidden = !canRedo;
  none.hidden = entries.length > 0;
  older.hidden = entries.length < count || count === MOST;
  end.hidden = entries.length < MOST;
}
