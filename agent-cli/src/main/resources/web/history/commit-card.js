// An opened commit: its message, what can be done from it, and its diff.
import { get, run } from '../api.js';
import { diff } from '../diff.js';
import { button, fill, h, onChange, problem, when } from '../dom.js';
import { say } from '../labels.js';
import { ACTIONS, short } from './commit-actions.js';
import { InlineForm } from './form.js';

const AGAINST = {
  first_parent: ({ parents }) => say('This is a merge. The diff is against its first parent, {1}, so it shows what the merge brought in.', short(parents[0])),
  nothing: () => say('This commit has no parent, so the diff shows every file as added.'),
  missing_parent: () => say('This shallow clone lacks the parent, so the diff shows every file as added, and not what the commit changed.'),
};
const OBSTACLES = {
  operation: say('Continue or abort what is under way first.'),
  other_branch: say('Not on the current branch. To rewrite it, switch to a branch that has it.'),
  merge: say('A merge, or a commit that a merge follows, cannot be rebuilt here.'),
};

export class CommitCard {
  #hash;
  #onFormClosed;
  #message = null;
  #facts = null;
  #asked = 0;
  #head = h('div.commit-head', h('p.muted', say('Loading…')));
  #tools = h('div.commit-tools');
  #slot = h('div');
  #changes = h('div.commit-diff');
  #form = null;
  #formName = null;
  element = h('div.opened', this.#head, this.#tools, this.#slot, this.#changes);

  constructor(hash, onFormClosed) {
    this.#hash = hash;
    this.#onFormClosed = onFormClosed;
  }

  /** A commit never changes, so it is read once. What fits it depends on the refs. */
  async refresh() {
    const asked = ++this.#asked;
    const hash = this.#hash;
    try {
      const [facts, detail] = await Promise.all([get('commit/offers', { hash }), this.#message === null && get('commit', { hash })]);
      if (asked !== this.#asked) return;
      if (detail) this.#drawCommit(detail);
      this.#facts = facts;
      this.#drawTools([facts.offers, facts.obstacle]);
    } catch (error) {
      if (asked !== this.#asked) return;
      this.#drawTools([[], null, error]);
      if (this.#message === null) fill(this.#head);
    }
  }

  #drawCommit({ commit, message, against, patch }) {
    this.#message = message;
    fill(this.#head,
      h('p.message', h('strong', commit.subject), commit.body && `\n\n${commit.body}`),
      h('p.meta', h('span', `${commit.author} <${commit.email}>`), when(commit.date), h('code', commit.hash)));
    fill(this.#changes,
      AGAINST[against] && h('p.note.against', AGAINST[against](commit)),
      patch.text ? diff(patch.text, patch) : h('p.note', say('No file differs.')));
  }

  #drawTools = onChange(([offers, obstacle, error]) => {
    fill(this.#tools,
      error && [problem(error), button('plain', say('Try again'), () => this.refresh())],
      offers.map((name) => button('plain', ACTIONS[name].name, () => this.#start(name), {
        'data-key': name, 'aria-label': ACTIONS[name].words(short(this.#hash)),
      })),
      OBSTACLES[obstacle] && h('p.note', OBSTACLES[obstacle]));
    this.#markOpenForm();
  });

  #start(name) {
    const { tool, form } = ACTIONS[name];
    const hash = this.#hash;
    const words = ACTIONS[name].words(short(hash));
    if (tool) return run(words, [tool, { ref: hash }]);
    if (name === this.#formName) return this.closeForm();
    const parts = form({ hash, words, message: this.#message, facts: () => this.#facts });
    this.#form = new InlineForm(`${name} ${hash}`, { title: words, ...parts }, (done) => done === this.#form && this.closeForm());
    this.#formName = name;
    fill(this.#slot, this.#form.element);
    this.#markOpenForm();
    this.#form.focus();
  }

  #markOpenForm() {
    for (const each of this.#tools.querySelectorAll('[data-key]')) {
      if (ACTIONS[each.dataset.key].form) each.ariaExpanded = each.dataset.key === this.#formName;
    }
  }

  hasDraft() {
    return Boolean(this.#form?.hasDraft());
  }

  /** Says whether there was a form to close. */
  closeForm() {
    if (!this.#form) return false;
    if (this.#slot.contains(document.activeElement)) this.#tools.querySelector('[aria-expanded=true]')?.focus();
    this.#form = this.#formName = null;
    fill(this.#slot);
    this.#markOpenForm();
    this.#onFormClosed();
    return true;
  }
}
