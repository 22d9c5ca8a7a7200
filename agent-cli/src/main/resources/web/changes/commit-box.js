// The commit box: a message, and the buttons that commit, amend, absorb or stash the changes.
import { act, get, run } from '../api.js';
import { button, fill, h, onChange } from '../dom.js';
import { say } from '../labels.js';
import { awaitsCommit, clearCommitted, current, drafts, isTyped, open, restoreUndone, save } from './drafts.js';
import { MessageField } from './message-field.js';

let status;
let checking = null;

const message = new MessageField(draw, commit);
const amend = h('input', { id: 'amend', type: 'checkbox', change: toggleAmend });
const absorb = button('quiet', say('Absorb'), () => run(say('Absorb the edits into their commits'), ['absorb']),
  { id: 'absorb', title: say('Fold each edit into the commit of this branch that it belongs to') });
const stash = button('quiet', say('Stash'), () => run(say('Stash all changes'), ['stash_push']),
  { id: 'stash', title: say('Stash all changes') });
const submit = button('primary', null, commit, { id: 'commit', title: say('Ctrl-Enter or ⌘-Enter') });
const drawSubmit = onChange((words) => fill(submit, words));

export const element = h('section.commit-box', { 'aria-label': say('Commit'), hidden: true },
  message.elements, h('div.choices', h('label', amend, say('Amend')), absorb, stash, submit));

/** What the button would take, and its words. */
function intent() {
  const { count } = status.changes.staged;
  if (drafts.amending) {
    if (count === 0) return ['reword', say('Amend the message')];
    return ['amend', count === 1 ? say('Amend with 1 staged file') : say('Amend with {1} staged files', count)];
  }
  if (count === 0) return ['all', status.changes.unstaged.count ? say('Commit all changes') : say('Commit')];
  return ['staged', count === 1 ? say('Commit 1 staged file') : say('Commit {1} staged files', count)];
}

function draw() {
  const draft = current();
  const { staged, unstaged } = status.changes;
  const dirty = staged.count + unstaged.count > 0;
  message.draw(status.head_commit, dirty);
  amend.checked = drafts.amending;
  amend.disabled = !status.head_commit && !drafts.amending;
  absorb.disabled = stash.disabled = !dirty || !status.head_commit;
  submit.disabled = !draft.text.trim() || !(drafts.amending ? staged.count > 0 || isTyped(draft) : dirty);
  drawSubmit(intent()[1]);
}

function toggleAmend() {
  const draft = drafts.amend;
  drafts.amending = amend.checked;
  if (!isTyped(draft)) Object.assign(draft, { text: '', head: null });
  message.closeOffer();
  save();
  draw();
  if (drafts.amending && draft.head !== status.head_commit) message.startFromLastCommit();
}

function commit() {
  if (submit.disabled) return;
  const draft = current();
  const [take, words] = intent();
  draft.sent = { text: draft.text, head: status.head_commit, branch: status.branch };
  save();
  message.closeOffer();
  act('changes/commit', {
    take,
    words: String(words),
    head: status.head_commit,
    // An amend with no message keeps the old one, byte for byte.
    message: drafts.amending && !isTyped(draft) ? null : draft.text,
    author: isTyped(draft) ? 'person' : 'agent',
  });
}

/** One look at a time, since a reload tells of every past request at once. A look that fails clears nothing. */
function checkLastCommit() {
  checking ??= get('changes/last-commit').then(clearCommitted, () => {}).then(() => {
    checking = null;
    draw();
  });
  return checking;
}

// The panel is not refreshed while another is open, and by then HEAD may have moved on again.
document.addEventListener('request-ended', ({ detail }) => detail.changed && awaitsCommit() && checkLastCommit());

export async function refresh(latest) {
  status = latest;
  const { head_commit: head, changes: { staged, unstaged } } = status;
  open(status.root, draw);
  element.hidden = Boolean(status.operation) || status.conflicts.count > 0;
  if (head && awaitsCommit(head)) await checkLastCommit();
  restoreUndone(head, status.branch);
  // An amend that was begun for another commit, and holds nothing typed, has lost its purpose.
  if (drafts.amend.head && drafts.amend.head !== head && !isTyped(drafts.amend)) drafts.amending = false;
  draw();
  if (!element.hidden) await message.suggestPlainly(status.branch, staged.count ? staged : unstaged);
}
