// The Journal panel: requests, agents' commands, checkpoints and outside changes, newest first.
import { act, get } from '../api.js';
import { diff } from '../diff.js';
import { badge, button, byId, empty, fill, h, onChange, problem, when } from '../dom.js';

const PAGE = 100, MOST = 2000;
const TONES = { failed: 'bad', unfinished: 'bad', refused: 'warn' };
const STATES = { stayed: 'taken back only here', undone: 'undone', expired: 'expired' };
const opened = new Set();
let count = PAGE;

/** The entries of each request, oldest first within it. */
function byRequest(entries) {
  const requests = new Map();
  for (const entry of entries) requests.set(entry.request_id, [entry, ...(requests.get(entry.request_id) ?? [])]);
  return [...requests.values()];
}

function call({ tool, args, risk, outcome, error, changes }) {
  const given = Object.entries(args ?? {})
    .filter(([, value]) => value !== null)
    .map(([name, value]) => (typeof value === 'string' ? value : `${name}: ${JSON.stringify(value)}`));
  const words = TONES[outcome] && error ? error.message : given.join(', ');
  return h('li', { title: [words, ...(changes ?? [])].join('\n').trim() },
    h('code', tool), h('span.muted', words),
    risk === 'destructive' && badge(risk, risk),
    outcome !== 'ok' && badge(TONES[outcome] ?? 'plain', outcome.replace('_', ' ')));
}

const listed = (label, items) =>
  items?.length > 0 && h('li', { title: items.join('\n') }, h('span', label), h('span.muted', items.join(', ')));

function title({ kind, request: words, tool, acted_on: target }) {
  if (target) return `${tool === 'redo' ? 'Redo' : 'Undo'} of ${target.request || 'a change outside git-agent'}`;
  if (kind === 'command') return h('code', words);
  if (kind === 'checkpoint') return words ? `Checkpoint ${words}` : 'Checkpoint';
  return words || (kind === 'outside' ? 'Changed outside git-agent' : tool);
}

async function open(details, id) {
  if (!details.open) return opened.delete(id);
  opened.add(id);
  try {
    const { others, files, staged, warnings } = await get('journal/diff', { id });
    fill(details.lastChild,
      [...others, ...warnings].map((words) => h('p.muted', words)),
      files && diff(files),
      staged && [h('p', h('strong', 'In the index')), diff(staged)],
      !others.length && !files && !staged && h('p.muted', 'No content differs.'));
  } catch (error) {
    fill(details.lastChild, problem(error));
  }
}

function request(entries) {
  const [{ request_id: id, request: words, actor, model, time, kind }] = entries;
  const any = (test) => entries.some(test);
  const all = (field) => [...new Set(entries.flatMap((entry) => entry[field] ?? []))];
  const undoable = any((entry) => entry.undoable && entry.tool !== 'undo');
  const approver = entries.find((entry) => entry.approved_by)?.approved_by;
  const state = Object.keys(STATES).find((name) => any((entry) => entry.undo === name));
  const isMark = kind === 'checkpoint' && !state;
  const tone = any((entry) => TONES[entry.outcome] === 'bad') ? '.failed' : undoable || isMark ? '' : '.past';
  return h(`li${tone}`, h('div.entry',
    h('div', h('strong', title(entries[0])),
      h('div.meta', when(time), kind !== 'outside' && h('span', actor), model && h('span', model),
        approver && h('span', `approved: ${approver}`), state && badge('plain', STATES[state]),
        all('dropped').length > 0 && badge('destructive', 'dropped work')),
      h('ul.calls', kind === 'request' ? entries.map(call) : listed('Changed', all('changes')),
        listed('Dropped', all('dropped')), listed('Stayed', all('stayed')))),
    isMark && button('plain', 'Rewind', () => act('rewind', { to: id }), { 'aria-label': `Rewind to ${words || 'this checkpoint'}`, 'data-key': id }),
    undoable && button('plain', 'Undo', () => act('undo', { id }), { 'aria-label': `Undo ${words || 'this change'}`, 'data-key': id })),
  (isMark || (all('changes').length > 0 && state !== 'expired'))
    && h('details.entry-diff', { open: opened.has(id), toggle: (event) => open(event.target, id) },
      h('summary', { 'data-key': `diff ${id}` }, isMark ? 'Changes since' : 'Diff'), h('div.opened')));
}

const draw = onChange(({ entries, can_redo: canRedo }) => {
  const older = () => {
    count = Math.min(MOST, count * 2);
    refresh();
  };
  fill(byId('journal'),
    h('p.redo', button('plain', 'Checkpoint', () => act('checkpoint'), { 'data-key': 'checkpoint' }),
      h('span.muted', 'Marks the present state, to rewind to later.')),
    canRedo && h('p.redo', button('plain', 'Redo', () => act('redo'), { 'data-key': 'redo' }),
      h('span.muted', 'Brings back what was last undone.')),
    entries.length
      ? h('ol.timeline', byRequest(entries).map(request))
      : empty('No change yet', 'Each change to this repository shows here, with a way to undo it.'),
    entries.length === count && count < MOST && button('plain', 'Show older entries', older, { 'data-key': 'older' }));
});

export async function refresh() {
  draw(await get('journal', { count }));
}
