// One conflict of a file: its two sides, and the result that a person picks or types.
import { button, fill, h } from '../dom.js';
import { say } from '../labels.js';

const MOST_ROWS = 14;

/** Lines as a text field holds them. The server gives them their endings back. */
const plain = (text) => text.replaceAll('\r\n', '\n').replace(/\n$/, '');

const code = (style, text) => h(`pre.${style}`, plain(text) || ' ');

export const partKey = (path, part) => `${part.conflict} ${part.id} ${path}`;

export class Part {
  #heading = h('span.where');
  #before = h('div');
  #after = h('div');
  #buttons;
  #field;

  /** `changed` is called whenever the person's choice has changed. */
  constructor(path, part, drafts, changed) {
    const key = partKey(path, part);
    const number = part.conflict;
    Object.assign(this, { key, part, drafts });
    const choose = (changes) => {
      drafts.update(key, path, changes);
      this.#drawChoice();
      changed();
    };
    this.#buttons = [
      ['mine', say('Mine'), say('Mine for conflict {1} of {2}', number, path)],
      ['theirs', say('Theirs'), say('Theirs for conflict {1} of {2}', number, path)],
      ['both', say('Both'), say('Both for conflict {1} of {2}', number, path)],
      ['text', say('Edited'), say('Edited text for conflict {1} of {2}', number, path)],
    ].map(([take, label, name]) => button('plain', label, () => choose({ take: drafts.get(key).take === take ? null : take }),
      { 'data-take': take, 'aria-label': name }));
    this.#field = h('textarea', {
      spellcheck: 'false',
      autocapitalize: 'off',
      'aria-label': say('Result of conflict {1} of {2}', number, path),
      input: () => {
        // Editing a side starts a new text. One that was typed earlier becomes a left-over, and is not lost.
        const { take, text } = drafts.get(key);
        if (take !== 'text' && text) drafts.update(`${Date.now()} ${key}`, path, { text });
        choose({ take: 'text', text: this.#field.value });
      },
    });
    const side = (name, title) => h(`div.version.${name}`, h('h4', title), part[name] ? code('lines', part[name]) : h('p.muted', say('No lines')));
    this.element = h('div.part', { role: 'group', 'aria-label': say('Conflict {1} of {2}', number, path) },
      h('header', this.#heading, h('div.takes', this.#buttons)),
      this.#before,
      h('div.versions', side('mine', say('Mine')), side('theirs', say('Theirs'))),
      part.base != null && side('base', say('Before either change')),
      part.editable
        ? h('label', h('h4', say('Result'), h('span.hint')), this.#field)
        : h('p.note', part.cut
          ? say('A side is too long to show whole, so the result cannot be edited here. Each choice still takes all of it.')
          : say('These lines cannot be shown exactly, so the result cannot be edited here. Each choice keeps their bytes.')),
      this.#after);
    this.#drawChoice();
  }

  /** Its place and its neighbours change when another conflict is settled. */
  move({ conflict, line, before, after }) {
    fill(this.#heading, say('Conflict {1}, line {2}', conflict, line));
    fill(this.#before, before && code('context', before));
    fill(this.#after, after && code('context', after));
  }

  /** What to send for it, if anything is chosen. */
  choice() {
    const { take, text } = this.drafts.get(this.key);
    if (!take) return null;
    return { conflict: this.part.conflict, ...(take === 'text' ? { content: text && `${text}\n` } : { take }) };
  }

  #drawChoice() {
    const { take, text } = this.drafts.get(this.key);
    for (const each of this.#buttons) each.ariaPressed = each.dataset.take === take;
    this.#buttons.at(-1).hidden = text == null;
    this.element.dataset.take = take ?? '';
    const result = take === 'text' ? text : plain(this.part[take] ?? '');
    // Setting an equal value would move the caret and end an input method's composition.
    if (this.#field.value !== result) this.#field.value = result;
    this.#field.rows = Math.min(MOST_ROWS, result.split('\n').length);
    const hint = this.element.querySelector('.hint');
    if (hint) fill(hint, !take ? say('Choose a side, or type here') : !result && say('No lines'));
  }
}
