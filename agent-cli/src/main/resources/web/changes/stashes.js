// The stashes, below the changed files. Each is named by its id, since the numbers shift.
import { get, run } from '../api.js';
import { diff } from '../diff.js';
import { button, fill, h, problem, when } from '../dom.js';
import { say } from '../labels.js';
import { arrange } from '../lists.js';

const total = h('span.count');
const list = h('div');
const rest = h('p.note.rest');
let rows = new Map();
let drawnAt;

export const element = h('section.group.stashes', { 'aria-label': say('Stashes'), hidden: true },
  h('h3', say('Stashes'), total), list, rest);

function row({ hash, message, date }) {
  const body = h('div');
  const toggle = async () => {
    if (!details.open || body.querySelector('.diff')) return;
    fill(body, await get('stashes/diff', { hash }).then((patch) => diff(patch.text, patch), problem));
  };
  const details = h('details', { toggle }, h('summary', h('span.message', message), when(date)), body);
  const action = (label, words, tool) => button('quiet', label, () => run(words, [tool, { stash: hash }]), { 'aria-label': words });
  return h('div.file', details, h('div.actions',
    action(say('Drop'), say('Drop the stash “{1}”', message), 'stash_drop'),
    action(say('Pop'), say('Pop the stash “{1}”', message), 'stash_pop')));
}

export async function refresh(status) {
  const version = `${status.stash_count} ${status.refs_version}`;
  if (version === drawnAt) return;
  const { count, stashes } = status.stash_count ? await get('stashes') : { count: 0, stashes: [] };
  drawnAt = version;
  rows = new Map(stashes.map((stash) => [stash.hash, rows.get(stash.hash) ?? row(stash)]));
  arrange(list, [...rows.values()]);
  fill(total, count);
  fill(rest, count > stashes.length && say('Not listed: {1} more.', count - stashes.length));
  element.hidden = count === 0;
}
