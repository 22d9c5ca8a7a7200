// Lets a person take a hunk of a diff, or select some of its changed lines by pointer or keyboard.
import { isChanged, parse } from '../diff-rows.js';
import { button, fill, h, set } from '../dom.js';
import { say } from '../labels.js';

/** Such as "3-5,9", or null for none. */
function ranges(numbers) {
  const runs = [];
  for (const number of numbers.sort((a, b) => a - b)) {
    if (runs.at(-1)?.[1] === number - 1) runs.at(-1)[1] = number;
    else runs.push([number, number]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(',') || null;
}

const numbersOf = (rows) => ({
  removed: ranges(rows.filter((row) => row.kind === 'del').map((row) => row.old)),
  added: ranges(rows.filter((row) => row.kind === 'add').map((row) => row.now)),
});

const contentOf = (hunk) => hunk.lines.map((row) => `${row.kind} ${row.text}`).join('\n');

export class LinePicker {
  /** The changed lines that are drawn, in order, each as {row, element, name}. */
  #lines = [];
  #selected = new Set();
  #anchor = null;
  #hunks = 0;
  #hunkName;
  #names;
  #inherited;
  #tabStop;

  /** The buttons for the selected lines. */
  bar = h('div.picked', { hidden: true });

  /** `take(verb, words, numbers)` acts. The selection of the `earlier` picker stays where its hunk has not changed. */
  constructor(text, path, verbs, take, earlier) {
    Object.assign(this, { path, verbs, take });
    // A hunk is known by its content. One that has a twin could be mistaken for it, so it has no name.
    const contents = parse(text).filter((row) => row.kind === 'hunk').map(contentOf);
    const counts = new Map();
    contents.forEach((content) => counts.set(content, (counts.get(content) ?? 0) + 1));
    this.#names = new Map([...counts].filter(([, count]) => count === 1)
      .map(([content]) => [content, earlier?.#names.get(content) ?? crypto.randomUUID()]));
    this.#inherited = new Set([...(earlier?.#selected ?? [])].map((line) => line.name).filter(Boolean));
  }

  decorate(row, element) {
    if (row.kind === 'hunk') this.#addHunk(row, element);
    else if (isChanged(row)) this.#addLine(row, element);
  }

  #addHunk(hunk, element) {
    const number = ++this.#hunks;
    const name = this.#names.get(contentOf(hunk));
    this.#hunkName = { name, lines: 0 };
    if (!hunk.complete) return;
    fill(element, h('span', hunk.text), this.verbs.map((verb) => {
      const words = verb.hunk(this.path, number);
      return button('quiet', verb.labels.hunk, () => this.take(verb, words, numbersOf(hunk.lines)),
        { 'aria-label': words, 'data-key': `${verb.tool} ${name ?? crypto.randomUUID()}` });
    }));
  }

  #addLine(row, element) {
    const line = { row, element, name: this.#hunkName.name && `${this.#hunkName.name} ${this.#hunkName.lines++}` };
    const at = this.#lines.push(line) - 1;
    this.#tabStop ??= element;
    set(element, {
      role: 'checkbox',
      'aria-checked': 'false',
      'data-key': line.name ?? crypto.randomUUID(),
      tabindex: at === 0 ? 0 : -1,
      // Shift would otherwise select the text between the two lines.
      mousedown: (event) => event.shiftKey && event.preventDefault(),
      click: (event) => (event.shiftKey || getSelection().isCollapsed) && this.#pick(at, event.shiftKey),
      keydown: (event) => this.#press(event, at),
      focus: () => {
        this.#tabStop.tabIndex = -1;
        (this.#tabStop = element).tabIndex = 0;
      },
    });
    if (this.#inherited.has(line.name)) this.#mark([line], true);
  }

  #press(event, at) {
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: this.#lines.length - 1 }[event.key];
    if (event.key === ' ') {
      this.#pick(at, event.shiftKey);
    } else if (event.key === 'Escape' && this.#selected.size) {
      event.stopPropagation();
      this.#mark([...this.#selected], false);
    } else if (this.#lines[to]) {
      if (event.shiftKey) this.#mark(this.#between(at, to), true);
      this.#lines[to].element.focus();
    } else {
      return;
    }
    event.preventDefault();
  }

  #between(one, other) {
    return this.#lines.slice(Math.min(one, other), Math.max(one, other) + 1);
  }

  /** Toggles a line. With Shift, the lines back to the last one toggled become like that one. */
  #pick(at, extend) {
    if (extend && this.#anchor !== null) {
      this.#mark(this.#between(this.#anchor, at), this.#selected.has(this.#lines[this.#anchor]));
    } else {
      this.#anchor = at;
      this.#mark([this.#lines[at]], !this.#selected.has(this.#lines[at]));
    }
    this.#lines[at].element.focus({ preventScroll: true });
  }

  #mark(lines, selected) {
    for (const line of lines) {
      line.element.ariaChecked = selected;
      if (selected) this.#selected.add(line);
      else this.#selected.delete(line);
    }
    const count = this.#selected.size;
    if (!count) this.#anchor = null;
    this.bar.hidden = !count;
    fill(this.bar,
      h('span', { role: 'status' }, count === 1 ? say('1 line selected') : say('{1} lines selected', count)),
      button('quiet', say('Deselect'), () => {
        this.#tabStop.focus({ preventScroll: true });
        this.#mark([...this.#selected], false);
      }, { 'aria-label': say('Deselect the lines of {1}', this.path) }),
      this.verbs.map((verb) => {
        const words = verb.lines(this.path);
        const take = () => this.take(verb, words, numbersOf([...this.#selected].map((line) => line.row)));
        return button(verb === this.verbs.at(-1) ? 'primary' : 'plain', verb.labels.lines, take,
          { 'aria-label': words, 'data-key': `${verb.tool} lines` });
      }));
  }
}
