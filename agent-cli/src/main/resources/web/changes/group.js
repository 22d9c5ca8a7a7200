// The staged files, or those that are not: a heading, a button for them all, and a row for each.
import { button, fill, h, onChange } from '../dom.js';
import { say } from '../labels.js';
import { arrange } from '../lists.js';
import { FileRow } from './file-row.js';

const OPEN_AT_FIRST = 4;

export class Group {
  /** The rows on show, kept across refreshes so that what is open stays open. */
  #rows = new Map();
  #count = h('span.count');
  #list = h('div');
  #rest = h('p.note.rest');
  #drawRest;

  constructor(name, title, all, showMore) {
    this.element = h(`section.group.${name}`, { 'aria-label': title, hidden: true },
      h('h3', title, this.#count, all), this.#list, this.#rest);
    this.#drawRest = onChange(([left, canShow]) => fill(this.#rest, left > 0 && [
      say('Not listed: {1} more.', left),
      canShow && button('quiet', say('Show more'), showMore, { 'data-key': 'more' })]));
  }

  draw({ count, rows }, canShowMore) {
    const before = this.#rows;
    this.#rows = new Map();
    for (const entry of rows) {
      const key = JSON.stringify([entry.side, entry.kind, entry.from, entry.path]);
      const row = before.get(key) ?? new FileRow(entry, this.#rows.size < OPEN_AT_FIRST);
      row.update(entry);
      this.#rows.set(key, row);
    }
    arrange(this.#list, [...this.#rows.values()].map((row) => row.element));
    fill(this.#count, count);
    this.#drawRest([count - rows.length, canShowMore]);
    this.element.hidden = count === 0;
  }

  async loadDiffs() {
    for (const row of this.#rows.values()) await row.load();
  }
}
