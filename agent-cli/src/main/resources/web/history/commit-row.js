// One commit in the list. It outlives refreshes, and so does whatever is open in it.
import { button, fill, h, onChange, set, when } from '../dom.js';
import { say } from '../labels.js';
import { short } from './commit-actions.js';
import { CommitCard } from './commit-card.js';
import { label, picture } from './graph.js';
import { describeRef, RefMenu } from './ref-menu.js';

const HEIGHT = 32, LABELS_AT_FIRST = 6;

export class CommitRow {
  #hash;
  #onFormClosed;
  #picture = h('span');
  #labels = h('span.commit-labels');
  #summary;
  #line;
  #card = null;
  #menu = null;
  #allLabels = false;

  constructor(box, { hash, subject, author, date }, onFormClosed) {
    this.#hash = hash;
    this.#onFormClosed = onFormClosed;
    this.#summary = h('button.commit-summary', { type: 'button', 'aria-expanded': 'false', click: () => this.#toggle() },
      h('span.subject', { title: subject }, subject), h('span.author', author), when(date), h('code', short(hash)));
    this.#line = h('div.commit-line', this.#picture, h('div.commit-words', this.#labels, this.#summary));
    this.element = box;
    box.append(this.#line);
  }

  /** Takes the lanes of a row from `layOut`, and the options of `picture`. */
  drawLanes = onChange(([lanes, options]) => {
    const drawn = picture(lanes, { ...options, height: HEIGHT });
    this.#picture.replaceWith(drawn);
    this.#picture = drawn;
  });

  /** `branch` is the current one if it is among the refs, and `detached` says that HEAD alone is here. */
  drawLabels = onChange((labels) => this.#fillLabels(labels));

  #fillLabels({ refs, branch, detached }) {
    const current = `refs/heads/${branch}`;
    const sorted = refs.toSorted((a, b) => (b === current) - (a === current));
    const shown = this.#allLabels || refs.length <= LABELS_AT_FIRST + 1 ? sorted : sorted.slice(0, LABELS_AT_FIRST);
    const hidden = refs.length - shown.length;
    const showAll = () => {
      this.#allLabels = true;
      this.#fillLabels({ refs, branch, detached });
      this.#labelOf(sorted[LABELS_AT_FIRST]).focus();
    };
    fill(this.#labels,
      detached && h('span.ref.current', 'HEAD'),
      shown.map((ref) => {
        const element = label(ref, branch, 'button');
        const click = () => this.#toggleMenu(ref);
        set(element, { type: 'button', 'data-key': ref, 'aria-label': describeRef(ref), 'aria-expanded': `${ref === this.#menu?.ref}`, click });
        return element;
      }),
      hidden > 0 && button('ref', `+${hidden}`, showAll, { 'aria-label': say('Show {1} more labels', hidden) }));
    if (this.#menu && !refs.includes(this.#menu.ref)) this.#closeMenu();
  }

  #labelOf(ref) {
    return [...this.#labels.children].find((each) => each.dataset.key === ref);
  }

  /** A closed card is only hidden, so that it keeps its form and how much of the diff was shown. */
  #toggle() {
    const opening = !this.#isOpen();
    this.#card ??= new CommitCard(this.#hash, this.#onFormClosed);
    this.#summary.ariaExpanded = opening;
    this.#line.classList.toggle('open', opening);
    this.#card.element.hidden = !opening;
    if (!this.#card.element.parentNode) this.element.append(this.#card.element);
    if (opening) this.#card.refresh();
  }

  #isOpen() {
    return this.#summary.ariaExpanded === 'true';
  }

  #toggleMenu(ref) {
    const same = ref === this.#menu?.ref;
    this.#closeMenu();
    if (same) return;
    this.#menu = new RefMenu(ref, (done) => done === this.#menu && this.#closeMenu());
    this.#labelOf(ref).ariaExpanded = true;
    this.#line.after(this.#menu.element);
    this.#menu.element.focus();
    this.#menu.refresh();
  }

  #closeMenu() {
    if (!this.#menu) return false;
    const opener = this.#labelOf(this.#menu.ref);
    if (opener) opener.ariaExpanded = false;
    if (this.#menu.element.contains(document.activeElement)) (opener ?? this.#summary).focus({ preventScroll: true });
    this.#menu.element.remove();
    this.#menu = null;
    return true;
  }

  /** Closes its menu or its form, the one with the focus first. Says whether there was either. */
  dismiss() {
    const inCard = this.#card?.element.contains(document.activeElement);
    const closeForm = () => this.#isOpen() && this.#card.closeForm();
    return inCard ? closeForm() || this.#closeMenu() : this.#closeMenu() || closeForm();
  }

  /** Asks again what fits, since a ref has moved. */
  refreshOffers() {
    this.#menu?.refresh();
    if (this.#isOpen()) this.#card.refresh();
  }

  /** Whether drawing it afresh would lose anything. */
  isInUse() {
    return Boolean(this.#card || this.#menu) || this.#allLabels || this.element.contains(document.activeElement);
  }

  hasDraft() {
    return Boolean(this.#card?.hasDraft());
  }
}
