// The commit box's two messages, one for a new commit and one for an amend. They outlive a reload,
// and every tab on this repository shows the same.

/**
 * `given` is the text that the box was filled with, and `asked` whether the person asked for that.
 * `head` is the commit that an amend began from. `sent` is the {text, head, branch} of the last
 * try, and `made` the same of the last typed text that was committed.
 */
const blank = () => ({ text: '', given: '', asked: false, head: null, sent: null, made: null });
const spaced = (text) => ` ${text.trim().replace(/\s+/g, ' ')} `;
let key;

export const drafts = { amending: false, commit: blank(), amend: blank() };

export const current = () => (drafts.amending ? drafts.amend : drafts.commit);

/** Whether the text holds anything of the person's own. */
export const isTyped = (draft) => draft.text.trim() !== '' && draft.text !== draft.given;

export function save() {
  try {
    if (key) localStorage.setItem(key, JSON.stringify(drafts));
  } catch {
    // The browser's storage is full or turned off. The text is still in the box.
  }
}

/** Takes up what was kept for this repository, and calls `changed` when another tab edits it. */
export function open(root, changed) {
  if (key) return;
  key = `drafts ${root}`;
  const read = () => Object.assign(drafts, JSON.parse(localStorage.getItem(key)));
  read();
  addEventListener('storage', (event) => event.key === key && changed(read()));
}

/** Whether a draft was sent when HEAD was not yet this commit, so that it may have been committed since. */
export const awaitsCommit = (head) => [drafts.commit, drafts.amend].some(({ sent }) => sent && sent.head !== head);

/**
 * Clears a draft once it is in the history: the last commit was made after the draft was sent, and
 * holds all of it. That holds after a reload too, and when a hook has added to the message.
 * Text that was typed after the try is never cleared.
 */
export function clearCommitted({ hash, parents, message }) {
  for (const name of ['commit', 'amend']) {
    const { sent, text, given } = drafts[name];
    if (!sent || sent.head === hash) continue;
    // A shortened message is also held by the old one, which an amend from elsewhere may have kept.
    const follows = name === 'amend'
      ? spaced(message) !== spaced(given) || spaced(text) === spaced(given)
      : (parents[0] ?? null) === sent.head;
    if (follows && text === sent.text && spaced(message).includes(spaced(text))) {
      drafts[name] = { ...blank(), made: isTyped(drafts[name]) ? sent : null };
      drafts.amending &&= name !== 'amend';
    } else {
      // A card may still be waiting, with a plan that was revised for the new HEAD.
      sent.head = hash;
    }
    save();
  }
}

/** Once its commit has been undone, a typed message is nowhere else in sight, so it comes back. */
export function restoreUndone(head, branch) {
  for (const draft of [drafts.commit, drafts.amend]) {
    const { made } = draft;
    if (!made || made.head !== head || made.branch !== branch || isTyped(draft)) continue;
    Object.assign(draft, { text: made.text, given: '', head, sent: made, made: null });
    save();
  }
}
