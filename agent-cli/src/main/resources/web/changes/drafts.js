// The commit box's two messages, one for a new commit and one for an amend. They outlive a reload,
// and every tab on this repository shows the same.

/**
 * `given` is the text that the box was filled with, and `asked` whether the person asked for that.
 * `head` is the commit that an amend began from. `sent` is the {text, head} of the last try.
 */
const blank = () => ({ text: '', given: '', asked: false, head: null, sent: null });
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [text.trim()];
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
 * has every word of it. That holds after a reload too, and when a hook has added to the message.
 * Text that was typed after the try is never cleared.
 */
export function clearCommitted({ hash, parents, message }) {
  for (const name of ['commit', 'amend']) {
    const { sent, text } = drafts[name];
    if (!sent || sent.head === hash) continue;
    const follows = name === 'amend' || (parents[0] ?? null) === sent.head;
    if (follows && text === sent.text && wordsOf(text).every((word) => message.toLowerCase().includes(word))) {
      drafts[name] = blank();
      drafts.amending &&= name !== 'amend';
    } else {
      // A card may still be waiting, with a plan that was revised for the new HEAD.
      sent.head = hash;
    }
    save();
  }
}
