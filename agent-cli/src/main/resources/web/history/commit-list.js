// Brings the rows on show in line with a listing, and touches only those that differ.
import { h } from '../dom.js';
import { say } from '../labels.js';
import { CommitRow } from './commit-row.js';
import { laneCount, layOut } from './graph.js';

const NO_LANES = { lane: 0, arriving: [], passing: [], leaving: [] };

export class CommitList {
  element = h('div.commits');
  #scroller;
  #onFormClosed;

  /** By hash: the rows on show, and those that were opened and may come back. */
  #rows = new Map();
  #shown = [];
  #strayNote = h('p.warning', say('The list no longer has the commit above. It stays until you close its form, so that your text is not lost.'));

  constructor(scroller, onFormClosed) {
    this.#scroller = scroller;
    this.#onFormClosed = onFormClosed;
  }

  /** `drawAbove` is given the number of lanes, and may change the height of what is above the list. */
  draw({ commits, labels, head, search }, branch, columns, drawAbove) {
    const laidOut = search ? commits.map((commit) => ({ ...NO_LANES, commit })) : layOut(commits);
    const lanes = laneCount(laidOut);
    const restorePlace = this.#notePlace();
    const listed = laidOut.map(({ commit, ...drawing }) => {
      const row = this.#rows.get(commit.hash) ?? new CommitRow(commit, this.#onFormClosed);
      this.#rows.set(commit.hash, row);
      const isHead = commit.hash === head;
      row.drawLanes([drawing, { lanes: Math.min(lanes, columns + 1), columns, head: isHead }]);
      row.drawLabels({ refs: labels[commit.hash] ?? [], branch: isHead ? branch : null, detached: isHead && !branch });
      return row;
    });
    const strays = this.#straysAmong(new Set(listed));
    const before = new Set(this.#shown);
    this.#shown = [...strays, ...listed];
    this.#shown.forEach((row) => before.has(row) || row.refreshOffers());
    this.#arrange([...strays.map((row) => row.element), ...(strays.length ? [this.#strayNote] : []), ...listed.map((row) => row.element)]);
    drawAbove(lanes);
    restorePlace();
  }

  /** Forgets unlisted rows that hold nothing, and gives those that hold typed text. */
  #straysAmong(listed) {
    const strays = [];
    for (const [hash, row] of this.#rows) {
      if (listed.has(row)) continue;
      if (!row.wasOpened()) this.#rows.delete(hash);
      if (!row.hasDraft()) continue;
      row.drawLanes([NO_LANES, { lanes: 1 }]);
      row.drawLabels({ refs: [] });
      strays.push(row);
    }
    return strays;
  }

  /** An element that is moved loses its focus and selection, so those that are in order stay put. */
  #arrange(wanted) {
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    const staying = new Set(wanted);
    for (const child of [...this.element.children]) if (!staying.has(child)) child.remove();
    let next = this.element.firstChild;
    for (const element of wanted) {
      if (element === next) next = next.nextSibling;
      else this.element.insertBefore(element, next);
    }
    if (focused && focused !== document.activeElement) {
      (focused.isConnected ? focused : this.#scroller).focus({ preventScroll: true });
    }
  }

  /** Gives a function that scrolls the rows in view back to where they are now. At the top, new commits just appear. */
  #notePlace() {
    const { top, bottom } = this.#scroller.getBoundingClientRect();
    const inView = [];
    for (const { element } of this.#scroller.scrollTop > 0 ? this.#shown : []) {
      const box = element.getBoundingClientRect();
      if (box.top > bottom) break;
      if (box.bottom > top) inView.push([element, box.top]);
    }
    return () => {
      const [element, was] = inView.find(([each]) => each.isConnected) ?? [];
      if (element) this.#scroller.scrollTop += element.getBoundingClientRect().top - was;
    };
  }

  refreshOffers() {
    this.#shown.forEach((row) => row.refreshOffers());
  }

  /** Closes one menu or form, nearest the focus first. Says whether there was any. */
  dismiss() {
    const focused = this.#shown.find((row) => row.element.contains(document.activeElement));
    return focused?.dismiss() || this.#shown.some((row) => row.dismiss());
  }
}
