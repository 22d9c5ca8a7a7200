// What a plan will leave behind: the graph before and after, and what is committed or lost.
import { diff } from '../diff.js';
import { badge, h } from '../dom.js';
import { label, laneCount, layOut, parseRef, picture } from '../history/graph.js';
import { say } from '../labels.js';

const ROW = 22, COLUMNS = 4, LABELS_SHOWN = 2;

const CAPTIONS = {
  commit: (name) => say('Commit: {1}', name),
  stash: (name) => say('Stash: {1}', name),
  staged: (name) => say('{1}, as staged', name),
  file: (name) => name,
};

function labels({ hash, labels: refs }, { head, branch }) {
  const rest = refs.slice(LABELS_SHOWN).map((ref) => parseRef(ref).name);
  return [
    hash === head && !branch && h('span.ref.current', 'HEAD'),
    refs.slice(0, LABELS_SHOWN).map((ref) => label(ref, branch)),
    rest.length > 0 && h('span.ref.rest', { title: rest.join(', ') }, `+${rest.length}`),
  ];
}

/** `mark` gives the badge of a commit that only this side has. */
function sketch(side, title, state, mark) {
  const rows = layOut(state.rows);
  const lanes = laneCount(rows);
  return h(`div.sketch.${side}`, h('h4', title),
    !rows.length && h('p.note', say('No commits')),
    h('ol', { 'aria-label': title }, rows.map((row) => {
      const { hash, subject, count, only } = row.commit;
      return h(`li${only ? '.only' : ''}${count > 1 ? '.run' : ''}`,
        picture(row, { lanes, height: ROW, head: hash === state.head, columns: COLUMNS }),
        labels(row.commit, state),
        count > 1
          ? h('span.subject', say('{1} more commits', count))
          : h('span.subject', { title: `${hash.slice(0, 7)} ${subject}` }, subject),
        only && mark());
    })));
}

function diffs(kind, title, { pieces, cut }) {
  // On a small screen a diff pushes the plan's own words out of view, which only a loss is worth.
  const open = kind === 'lost' || matchMedia('(min-width: 861px)').matches;
  return pieces.length > 0 && h(`details.${kind}`, { open }, h('summary', title),
    h('div.detail', { tabindex: 0, role: 'group', 'aria-label': title },
      pieces.map(({ source, name, text }) => [
        name && h('p.caption', CAPTIONS[source](name)),
        text ? diff(text) : h('p.note', say('Its lines are not shown.')),
      ]),
      cut && h('p.note', say('There is more than fits here.'))));
}

/** For a plan's card, just above its question, so that what is lost is in view there. */
export function outcome(plan) {
  if (!plan.outcome) return null;
  const { before, after, committed, lost, partial } = plan.outcome;
  const parts = [
    before.rows.length + after.rows.length > 0 && h('div.sketches',
      sketch('before', say('Before'), before, () => badge('bad', say('goes away'))),
      sketch('after', say('After'), after, () => badge('good', say('new commit')))),
    diffs('committed', say('What would be committed'), committed),
    diffs('lost', say('What would be lost'), lost),
  ].filter(Boolean);
  if (!parts.length) return null;
  return h('div.outcome', parts, partial && h('p.note', say('This shows only as much of the plan as can be rehearsed.')));
}
