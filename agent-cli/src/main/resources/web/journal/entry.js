// One row of the timeline: a request with its steps, a command, a checkpoint or an outside change.
import { advised } from '../advice.js';
import { get, run } from '../api.js';
import { badge, button, fill, h, onChange, problem, when } from '../dom.js';
import { say } from '../labels.js';
import { entryDiff } from './entry-diff.js';

const OUTCOMES = {
  failed: ['bad', say('failed')],
  unfinished: ['bad', say('unfinished')],
  refused: ['warn', say('refused')],
  declined: ['plain', say('declined')],
  skipped: ['plain', say('skipped')],
  end_not_seen: ['plain', say('end not seen')],
};
const STATES = { stayed: say('taken back only here'), undone: say('undone'), expired: say('expired') };
const WHO = {
  page: (actor) => say('{1} on this page', actor),
  terminal: (actor) => say('{1} in a terminal', actor),
  script: (actor) => say('{1} from a script', actor),
  mcp: (actor) => say('{1} over MCP', actor),
};
const APPROVALS = {
  person: say('approved by a person'),
  'auto-approve': say('approved by a setting'),
  '--yes': say('approved beforehand'),
  '--force-destructive': say('approved beforehand, losses included'),
};

function heading({ kind, request, tool, acted_on: target, words }) {
  if (kind === 'checkpoint') return request ? say('Checkpoint "{1}"', request) : say('Checkpoint');
  if (kind === 'outside') return request || say('Changed outside git-agent');
  if (kind === 'command') return request;
  if (target && tool === 'undo') return words.acted_on ? say('Undo of "{1}"', words.acted_on) : say('Undo of an outside change');
  if (target && tool === 'redo') return words.acted_on ? say('Redo of "{1}"', words.acted_on) : say('Redo of an outside change');
  return words.title;
}

function source({ kind, via, actor, request }) {
  if (kind === 'outside') return request && say('outside git-agent');
  return kind === 'command' ? say('{1} in a shell', actor) : WHO[via]?.(actor) ?? actor;
}

const outcome = (entry) => OUTCOMES[entry.outcome] && badge(...OUTCOMES[entry.outcome]);

/** That a step was declined or skipped says it all. Any other fault is given in its own words. */
const fault = (entry) => ['failed', 'refused'].includes(entry.outcome) && advised('p.fault', entry.words.error);

const listed = (label, items) =>
  items.length > 0 && h('p.listed', { title: items.join('\n') }, h('span', label), h('span', items.join(', ')));

export function entryRow({ entries: [{ request_id: id, kind }] }) {
  const head = h('div.entry');
  const refusal = h('div.refusal', { role: 'alert' });
  const changes = entryDiff(id, kind === 'checkpoint');
  const element = h('li', { 'data-kind': kind }, head, refusal, changes.element);

  /** If newer work is in the way, the ways on appear here, where the person is looking. */
  async function undo(name) {
    const { error } = await get('journal/refusal', { id }).catch((failure) => ({ error: failure }));
    fill(refusal, error && problem(error));
    if (error) refusal.scrollIntoView({ block: 'nearest' });
    else run(say('Undo "{1}"', name), ['undo', { id }]);
  }

  const draw = onChange((entries) => {
    const [first] = entries;
    const any = (test) => entries.some(test);
    const all = (field) => [...new Set(entries.flatMap((entry) => entry.words[field]))];
    const name = heading(first);
    const state = Object.keys(STATES).find((each) => any((entry) => entry.undo === each));
    const isKept = state !== 'expired' && (kind === 'checkpoint' || all('changes').length > 0);
    const canUndo = first.here && any((entry) => entry.undoable && entry.tool !== 'undo');
    const failed = any((entry) => OUTCOMES[entry.outcome]?.[0] === 'bad');
    const rewind = () => run(say('Rewind to "{1}"', name), ['rewind', { to: `after ${id}` }]);
    element.className = failed ? 'failed' : canUndo || (kind === 'checkpoint' && isKept) ? '' : 'past';
    changes.element.hidden = !isKept;
    fill(head,
      h('div',
        h('strong', kind === 'command' ? h('code', name) : name),
        h('div.meta', when(first.time),
          h('span.source', { title: APPROVALS[entries.find((entry) => entry.approved_by)?.approved_by] }, source(first)),
          first.model && h('span', first.model),
          !first.here && h('span', say('in the worktree {1}', first.worktree)),
          entries.length === 1 && outcome(first),
          state && badge('plain', STATES[state]),
          (all('dropped').length > 0 || any((entry) => entry.risk === 'destructive' && entry.outcome === 'ok'))
            && badge('destructive', say('dropped work'))),
        kind === 'request' && entries.length > 1
          && h('ol.calls', entries.map((entry) => h('li', h('span', entry.words.step), ' ', outcome(entry)))),
        entries.map(fault),
        listed(say('Changed'), all('changes')),
        listed(say('Dropped'), all('dropped')),
        listed(say('Stayed'), all('stayed'))),
      h('div.ways-back',
        canUndo && button('plain', say('Undo'), () => undo(name), { 'aria-label': say('Undo "{1}"', name), 'data-key': 'undo' }),
        first.here && isKept
          && button('quiet', say('Rewind to here'), rewind, { 'aria-label': say('Rewind to "{1}"', name), 'data-key': 'rewind' })));
  });

  const moved = onChange(() => {
    fill(refusal);
    changes.reload();
  });

  return {
    element,
    update({ entries, newest }) {
      draw(entries);
      moved(newest);
    },
  };
}
