// The Journal panel: requests from every front end, newest first, each with Undo while it can be.
import { act, get } from './api.js';
import { badge, button, byId, empty, fill, h, onChange, when } from './dom.js';

const PAGE = 100, MOST = 2000;
const TONES = { failed: 'bad', unfinished: 'bad', refused: 'warn' };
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

function request(entries) {
  const [{ request_id: id, request: words, actor, model, time, tool }] = entries;
  const any = (test) => entries.some(test);
  const undoable = any((entry) => entry.undoable && entry.tool !== 'undo');
  const approver = entries.find((entry) => entry.approved_by)?.approved_by;
  const state = ['undone', 'expired'].find((name) => any((entry) => entry.undo === name));
  const tone = any((entry) => TONES[entry.outcome] === 'bad') ? '.failed' : undoable ? '' : '.past';
  return h(`li${tone}`, h('div.entry',
    h('div', h('strong', words || tool),
      h('div.meta', when(time), h('span', actor), model && h('span', model),
        approver && h('span', `approved: ${approver}`), state && badge('plain', state)),
      h('ul.calls', entries.map(call))),
    undoable && button('plain', 'Undo', () => act('undo', { id }), { 'aria-label': `Undo ${words}`, 'data-key': id })));
}

const draw = onChange(({ entries, can_redo: canRedo }) => {
  const older = () => {
    count = Math.min(MOST, count * 2);
    refresh();
  };
  fill(byId('journal'),
    canRedo && h('p.redo', button('plain', 'Redo', () => act('redo'), { 'data-key': 'redo' }),
      h('span.muted', 'Brings back what was last undone.')),
    entries.length
      ? h('ol.timeline', byRequest(entries).map(request))
      : empty('No change yet', 'Each change made through git-agent shows here, with a way to undo it.'),
    entries.length === count && count < MOST && button('plain', 'Show older entries', older, { 'data-key': 'older' }));
});

export async function refresh() {
  draw(await get('journal', { count }));
}
