// What can be done from the label of a branch, a remote branch or a tag. The server gives the calls.
import { get, runToEnd } from '../api.js';
import { button, fill, h, onChange, problem } from '../dom.js';
import { say } from '../labels.js';
import { parseRef } from './graph.js';

const NOUNS = {
  heads: (name) => say('branch {1}', name),
  remotes: (name) => say('remote branch {1}', name),
  tags: (name) => say('tag {1}', name),
};
const OFFERS = {
  switch: [say('Switch'), (what) => say('Switch to {1}', what)],
  detach: [say('Switch, on no branch'), (what) => say('Switch to the commit of {1}', what)],
  merge: [say('Merge into current'), (what) => say('Merge {1}', what)],
  delete: [say('Delete'), (what) => say('Delete {1}', what)],
  delete_unmerged: [say('Delete, though not merged'), (what) => say('Delete {1}', what)],
  delete_on_remote: [say('Delete on the remote'), (what) => say('Delete {1} on the remote', what)],
  forget: [say('Delete only here'), (what) => say('Delete {1} only here', what)],
};
const OBSTACLES = {
  operation: say('Continue or abort what is under way first.'),
  current: say('You are on this branch. Click another label to switch to it or merge it.'),
  other_worktree: say('It is checked out in another worktree.'),
  merged: say('The current branch has all of its commits.'),
};

/** Names the kind too, since a branch and a tag can share a name. */
export function describeRef(ref) {
  const { kind, name } = parseRef(ref);
  return NOUNS[kind](name);
}

export class RefMenu {
  #asked = 0;
  #onDone;
  #body = h('div.commit-tools', h('p.note', say('Loading…')));

  constructor(ref, onDone) {
    this.ref = ref;
    this.#onDone = onDone;
    this.element = h('div.opened.ref-menu', { role: 'group', tabindex: -1, 'aria-label': describeRef(ref) },
      h('strong', describeRef(ref)), this.#body);
  }

  async refresh() {
    const asked = ++this.#asked;
    const reply = await get('ref/offers', { ref: this.ref }).catch((error) => ({ offers: [], error }));
    if (asked === this.#asked) this.#draw(reply);
  }

  #draw = onChange(({ offers, obstacle, error }) => {
    fill(this.#body,
      error && problem(error),
      offers.map(({ kind, tool, args }) => {
        const [name, wordsFor] = OFFERS[kind];
        const words = wordsFor(describeRef(this.ref));
        const start = async () => (await runToEnd(words, [tool, args])) && this.#onDone(this);
        return button('plain', name, start, { 'data-key': kind, 'aria-label': words });
      }),
      OBSTACLES[obstacle] && h('p.note', OBSTACLES[obstacle]));
  });
}
