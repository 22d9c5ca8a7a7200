// Keeps the rows in line with a listing. Each commit has a box, but only the boxes near the view hold
// a row, which keeps a list of many thousands quick.
import { h } from '../dom.js';
import { say } from '../labels.js';
import { CommitRow } from './commit-row.js';
import { laneCount, layOut } from './graph.js';
import { arrange, firstInView, keepingPlace } from '../lists.js';

const NO_LANES = { lane: 0, arriving: [], passing: [], leaving: [] };
const ROWS_ABOVE = 100, ROWS_BELOW = 200, ROWS_BETWEEN_FILLS = 25;

export class CommitList {
  element = h('div.commits');
  #scroller;
  #onFormClosed;

  /** By hash, in order: each listed commit with its box, and what its row would draw. */
  #listed = new Map();
  #boxes = [];

  /** By hash: the rows near the view, and those in use, which are kept even while they are not listed. */
  #rows = new Map();
  #filledAround = 0;

  constructor(scroller, onFormClosed) {
    this.#scroller = scroller;
    this.#onFormClosed = onFormClosed;
    const follow = () => {
      if (Math.abs(this.#firstInView() - this.#filledAround) < ROWS_BETWEEN_FILLS) return;
      keepingPlace(scroller, this.#boxes, () => this.#fillNearView());
    };
    scroller.addEventListener('scroll', follow);
    new ResizeObserver(follow).observe(scroller);
  }

  /** `drawAbove` is given the number of lanes, and may change the height of what is above the list. */
  draw({ commits, labels, head, search }, branch, columns, drawAbove) {
    const laidOut = search ? commits.map((commit) => ({ ...NO_LANES, commit })) : layOut(commits);
    const lanes = laneCount(laidOut);
    const before = this.#listed;
    this.#listed = new Map(laidOut.map(({ commit, ...drawing }) => {
      const isHead = commit.hash === head;
      return [commit.hash, {
        commit,
        box: before.get(commit.hash)?.box ?? this.#rows.get(commit.hash)?.element ?? h('div.commit'),
        lanes: [drawing, { lanes: Math.min(lanes, columns + 1), columns, head: isHead }],
        labels: { refs: labels[commit.hash] ?? [], branch: isHead ? branch : null, detached: isHead && !branch },
      }];
    }));
    const shownBefore = this.#boxes;
    this.#boxes = Array.from(this.#listed.values(), ({ box }) => box);
    keepingPlace(this.#scroller, shownBefore, () => {
      drawAbove(lanes);
      arrange(this.element, [...this.#strays(), ...this.#boxes]);
    });
    keepingPlace(this.#scroller, this.#boxes, () => this.#fillNearView());
    this.#rows.forEach((row, hash) => this.#listed.has(hash) && !before.has(hash) && row.refreshOffers());
  }

  /** The unlisted rows that hold typed text, with a note that says why they are still there. */
  #strays() {
    const rows = [...this.#rows].filter(([hash, row]) => !this.#listed.has(hash) && row.hasDraft()).map(([, row]) => row);
    for (const row of rows) {
      row.drawLanes([NO_LANES, { lanes: 1 }]);
      row.drawLabels({ refs: [] });
    }
    const note = h('p.warning', say('The list no longer has the commit above. It stays until you close its form, so that your text is not lost.'));
    return rows.length ? [...rows.map((row) => row.element), note] : [];
  }

  #firstInView() {
    return firstInView(this.#scroller, this.#boxes) ?? this.#filledAround;
  }

  #fillNearView() {
    const first = (this.#filledAround = this.#firstInView());
    const near = new Set([...this.#listed.keys()].slice(Math.max(0, first - ROWS_ABOVE), first + ROWS_BELOW));
    for (const hash of near) {
      const { box, commit } = this.#listed.get(hash);
      if (!this.#rows.has(hash)) this.#rows.set(hash, new CommitRow(box, commit, this.#onFormClosed));
    }
    for (const [hash, row] of this.#rows) {
      if (!near.has(hash) && !row.isInUse()) {
        row.element.replaceChildren();
        this.#rows.delete(hash);
      } else if (this.#listed.has(hash)) {
        row.drawLanes(this.#listed.get(hash).lanes);
        row.drawLabels(this.#listed.get(hash).labels);
      }
    }
  }

  #onShow() {
    return [...this.#rows.values()].filter((row) => row.element.isConnected);
  }

  refreshOffers() {
    this.#onShow().forEach((row) => row.refreshOffers());
  }

  /** Closes one menu or form, that of the row with the focus first. Says whether there was any. */
  dismiss() {
    const focused = this.#onShow().find((row) => row.element.contains(document.activeElement));
    return focused?.dismiss() || this.#onShow().some((row) => row.dismiss());
  }
}
