// The card of a stopped operation: what the two sides are, and the ways on and out.
import { run } from '../api.js';
import { badge, button, h } from '../dom.js';
import { say } from '../labels.js';

const PARKED_NAMED = 5;

/** The title, and the words for going on and for going back. */
const OPERATIONS = {
  merge: [say('Merge under way'), say('Continue the merge'), say('Abort the merge')],
  rebase: [say('Rebase under way'), say('Continue the rebase'), say('Abort the rebase')],
  'cherry-pick': [say('Cherry-pick under way'), say('Continue the cherry-pick'), say('Abort the cherry-pick')],
  revert: [say('Revert under way'), say('Continue the revert'), say('Abort the revert')],
  'stash-pop': [say('Stash pop under way'), say('Finish the stash pop'), say('Abort the stash pop')],
};

const control = (key, style, label, words, call, attributes) =>
  button(style, label, () => run(words, call), { 'data-key': key, title: words, ...attributes });

const card = (title, ...children) => h('section.operation', { 'aria-label': title }, h('header', h('strong', title), children[0]), children.slice(1));

const commit = ({ hash, subject }) => h('p', h('code', hash.slice(0, 7)), ' ', subject);

function bisect({ done, current, remaining, first_bad: first, candidates }) {
  const mark = (word, label, words) => control(word, 'plain', label, words, ['bisect', { mark: word }]);
  return card(say('Bisect under way'),
    remaining > 1 && badge('plain', say('{1} commits in doubt', remaining)),
    current && [h('p.muted', say('Test this commit, which is checked out. Is it good or bad?')), commit(current)],
    first && [h('p.muted', say('This is the first bad commit.')), commit(first)],
    done && !first && h('p.muted', say('The first bad commit is one of {1}, since some were skipped.', candidates.map((hash) => hash.slice(0, 7)).join(', '))),
    !done && !current && h('p.muted', say('It needs a good and a bad commit. Is the one that is checked out good or bad?')),
    h('div.choices',
      !done && [
        mark('good', say('Good'), say('Mark this commit as good')),
        mark('bad', say('Bad'), say('Mark this commit as bad')),
        mark('skip', say('Cannot tell'), say('Skip this commit')),
      ],
      control('abort', done ? 'primary' : 'plain', say('End the bisect'), say('End the bisect'), ['abort_operation'])));
}

function standing({ count, operation }) {
  if (count > 1) return badge('bad', say('{1} files in conflict', count));
  if (count === 1) return badge('bad', say('1 file in conflict'));
  return operation && badge('good', say('No conflicts left'));
}

function controls({ operation, count, can_skip: canSkip }) {
  if (!OPERATIONS[operation]) {
    if (!count) return control('continue', 'primary', say('Bring it back'), say('Bring back the parked work'), ['continue_operation']);
    return !operation && control('abort', 'plain', say('Abort'), say('Put the conflicted files back as they were'), ['abort_operation']);
  }
  const [, onward, back] = OPERATIONS[operation];
  return [
    control('continue', count ? 'plain' : 'primary', say('Continue'), onward, ['continue_operation'], { disabled: count > 0 }),
    canSkip && control('skip', 'plain', say('Skip this commit'), say('Skip this commit'), ['continue_operation', { skip: true }]),
    control('abort', 'plain', say('Abort'), back, ['abort_operation']),
    count > 0 && h('span.note', say('Resolve every file to continue.')),
  ];
}

export function operationCard(stopped) {
  const { operation, count, mine, theirs, at, of, parked } = stopped;
  const names = parked.slice(0, PARKED_NAMED).join(', ') + (parked.length > PARKED_NAMED ? ', …' : '');
  const title = OPERATIONS[operation]?.[0] ?? (count ? say('Conflicts') : say('Parked work'));
  return [
    stopped.bisect && bisect(stopped.bisect),
    (OPERATIONS[operation] || count > 0 || (!operation && names)) && card(title,
      [of > 1 && badge('plain', say('commit {1} of {2}', at, of)), standing(stopped)],
      count > 0 && h('dl.legend', h('dt.mine', say('Mine')), h('dd', mine), h('dt.theirs', say('Theirs')), h('dd', theirs)),
      names && h('p.note', operation
        ? say('Your uncommitted work in {1} is parked. It comes back when you continue or abort.', names)
        : say('Your uncommitted work in {1} is still parked.', names)),
      h('div.choices', controls(stopped))),
  ];
}
