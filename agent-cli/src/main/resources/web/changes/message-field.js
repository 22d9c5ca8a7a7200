// The commit message's field, and the texts that fill it: a suggestion, or the last commit's message.
import { get, post } from '../api.js';
import { button, fill, h, inline, isComposing, onChange, problem } from '../dom.js';
import { say } from '../labels.js';
import { current, drafts, isTyped, save } from './drafts.js';

export class MessageField {
  #field = h('textarea', { id: 'commit-message', rows: 3, 'aria-label': say('Commit message'), placeholder: say('Commit message') });
  #origin = h('span.origin');
  #suggest = button('quiet', say('Suggest'), () => this.#askForSuggestion(), { id: 'suggest' });
  #aside = h('div.aside', { role: 'status' });
  #drawOrigin = onChange((words) => fill(this.#origin, words));
  #suggesting = false;
  #suggestedFor;
  #changed;

  elements = [h('div.message-field', this.#field, h('div.under', this.#origin, this.#suggest)), this.#aside];

  /** `changed` is called when the text has, and `submit` on Ctrl-Enter. */
  constructor(changed, submit) {
    this.#changed = changed;
    this.#field.addEventListener('input', () => {
      current().text = this.#field.value;
      save();
      changed();
    });
    this.#field.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || isComposing(event)) return;
      event.preventDefault();
      if (!event.repeat) submit();
    });
  }

  draw(head, dirty) {
    const draft = current();
    if (this.#field.value !== draft.text) this.#field.value = draft.text;
    this.#suggest.hidden = drafts.amending;
    this.#suggest.disabled = !dirty;
    this.#suggest.ariaDisabled = this.#suggesting;
    this.#drawOrigin(this.#originOf(draft, head));
  }

  #originOf(draft, head) {
    if (drafts.amending && !draft.head) return null;
    if (drafts.amending && draft.head === head) return say('Amending {1}', head.slice(0, 7));
    if (drafts.amending) return say('The last commit has changed since you began this message.');
    if (this.#suggesting) return say('Writing a message…');
    return draft.text && draft.text === draft.given && say('Suggested. Edit it as you like.');
  }

  closeOffer() {
    fill(this.#aside);
  }

  #give(draft, text, facts) {
    // A text area keeps only line feeds, and the two must compare equal until the person edits.
    draft.text = draft.given = text.replace(/\r\n?/g, '\n');
    Object.assign(draft, facts);
    this.#changed();
  }

  /** Fills the field, unless the person has typed there. Then the text waits below it for their word. */
  #offer(draft, text, facts, notes) {
    const take = () => {
      this.#give(draft, text, facts);
      save();
    };
    const close = () => {
      this.closeOffer();
      this.#field.focus();
    };
    const replace = () => {
      close();
      if (draft !== current()) return;
      this.#field.select();
      // Unlike setting the value, this leaves the person's text a Ctrl-Z away.
      document.execCommand('insertText', false, text);
      take();
    };
    if (!isTyped(draft)) take();
    fill(this.#aside, notes, isTyped(draft) && draft === current() && h('div.offer', h('p', text),
      h('div.choices', button('plain', say('Use this instead'), replace), button('quiet', say('Keep my message'), close))));
  }

  async #askForSuggestion() {
    if (this.#suggesting) return;
    this.#suggesting = true;
    this.closeOffer();
    this.#changed();
    const { message, warnings, error } = await post('changes/suggest').catch((failure) => ({ error: failure }));
    this.#suggesting = false;
    if (error) fill(this.#aside, problem(error));
    else this.#offer(drafts.commit, message, { asked: true }, warnings.map((warning) => h('p.note', inline(warning))));
    this.#changed();
  }

  async startFromLastCommit() {
    try {
      const { hash, message } = await get('changes/last-commit');
      this.#offer(drafts.amend, message, { head: hash });
    } catch (error) {
      fill(this.#aside, problem(error));
    }
  }

  /**
   * Keeps an untouched field filled with a message for this group of changes. No model is asked.
   * The text is not saved, so it cannot replace what is being typed in another tab.
   */
  async suggestPlainly(branch, group) {
    const work = JSON.stringify([branch, group]);
    const isFree = () => {
      const draft = drafts.commit;
      const inUse = document.hasFocus() && document.activeElement === this.#field;
      return !drafts.amending && !inUse && !isTyped(draft) && !(draft.asked && draft.text && group.count);
    };
    if (isTyped(drafts.commit)) this.#suggestedFor = null;
    if (!isFree() || work === this.#suggestedFor) return;
    // More files than the panel lists are read only on request. If there is no message, Suggest tells why.
    const isSmall = group.count > 0 && group.count === group.rows.length;
    const message = isSmall ? await get('changes/message').then((reply) => reply.message, () => '') : '';
    if (!isFree()) return;
    this.#suggestedFor = work;
    this.#give(drafts.commit, message, { asked: false });
  }
}
