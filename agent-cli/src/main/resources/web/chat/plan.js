// A plan's card and the questions about it. Only a question's id and one word go back.
import { advised } from '../advice.js';
import { post, toast } from '../api.js';
import { diff } from '../diff.js';
import { badge, button, fill, h } from '../dom.js';
import { say } from '../labels.js';
import { outcome } from './outcome.js';

const RISKS = { read: say('read'), write: say('write'), destructive: say('destructive') };
const VERDICTS = {
  yes: ['good', say('Approved')],
  always: ['good', say('Approved, with later local changes')],
  no: ['plain', say('Declined')],
  withdrawn: ['plain', say('Not run')],
  shown: ['plain', say('Only shown; nothing ran')],
  unasked: ['plain', say('Ran unasked')],
  stale: ['warn', say('Out of date')],
  partly: ['warn', say('Partly run')],
};
const REASONS = {
  stale: say('You approved the plan above, but the repository had changed since it was shown, so it did not run.'),
  partly: say('Part of the plan above has run, but the steps that were left would now do something else.'),
};

function step({ description, risk, typed, detail, brief, losses, undoable }) {
  return h('li',
    h('div.words', h('span', description),
      risk !== 'read' && !undoable && badge('warn', say('cannot be undone')),
      badge(risk, RISKS[risk])),
    typed.map((command) => h('code.command', command)),
    (brief ?? detail) && h('div.detail', { tabindex: 0 }, diff(brief ?? detail, { whole: true })),
    losses.length > 0 && h('ul.losses', losses.map((loss) => h('li', say('Drops'), ' ', loss))));
}

export class PlanCard {
  #verdict = h('span');
  #note = h('p.note', { role: 'status' });
  #footer = h('div.question', { tabindex: -1, role: 'group', 'aria-label': say('Your answer'), hidden: true });

  /** The question that waits for an answer, if any. */
  question = null;

  /** `revised` is the verdict on the card that this one replaces, if any. */
  constructor(plan, revised) {
    this.plan = plan;
    this.element = h(`section.plan.risk-${plan.risk}`, { 'aria-label': say('Plan') },
      h('header', h('strong', revised ? say('Things have changed, so the plan is now') : say('Plan')), this.#verdict),
      revised && h('p.note.reason', REASONS[revised]),
      h('ol', plan.steps.map(step)),
      plan.advice.warnings.map((parts) => advised('p.warning', parts)),
      plan.findings.map((finding) => h('p.warning.found', finding.words)),
      outcome(plan),
      this.#note,
      this.#footer);
  }

  ask(question) {
    this.question = question;
    const choice = (style, label, answer) => button(style, label, () => this.answer(answer), { 'data-answer': answer });
    const { kind, about } = question;
    this.#footer.className = `question ${kind}`;
    this.#footer.hidden = false;
    fill(this.#verdict);
    if (kind === 'approve') {
      fill(this.#footer, h('div.choices',
        choice('primary', say('Approve'), 'yes'),
        choice('plain', say('Decline'), 'no'),
        about.always && choice('quiet', say('Always approve local changes'), 'always'),
        this.plan.risk === 'destructive' && h('span.muted', say('A second step follows.')),
        button('quiet.rest', say('More below'), () => this.element.scrollIntoView({ block: 'end' }))));
    } else if (kind === 'loss') {
      fill(this.#footer,
        h('strong', about.losses.length ? say('This will be lost') : say('This step is destructive')),
        h('ul', about.losses.map((loss) => h('li', loss))),
        h('div.choices', choice('plain', say('No, leave it'), 'no'), choice('danger', say('Yes, go ahead'), 'yes')));
    } else {
      fill(this.#footer,
        h('strong', about.words),
        advised('p', about.advice.hint),
        h('div.choices', choice('plain', say('Stop'), 'no'), choice('danger', say('It is a false alarm'), 'yes')));
    }
  }

  /** The group and not a button, so that a stray Enter agrees to nothing. */
  focus() {
    this.#footer.focus({ preventScroll: true });
  }

  focusFirstChoice() {
    this.#footer.querySelector('button').focus();
  }

  hasFocus() {
    return this.#footer.contains(document.activeElement);
  }

  async answer(answer) {
    const buttons = this.#footer.querySelectorAll('button');
    if (!this.question || buttons[0].ariaDisabled) return;
    buttons.forEach((each) => (each.ariaDisabled = 'true'));
    toast();
    // A stale answer needs no message here: the card itself is about to say what happened.
    await post('answer', { id: this.question.id, answer }).catch((error) => error.code === 'changed_since' || toast(error));
    buttons.forEach((each) => (each.ariaDisabled = null));
  }

  /** What drops work or overrules a finding takes its own button, so that a second "ok" cannot slip through. */
  answerInWords(answer) {
    const { kind, about } = this.question;
    if (answer === 'no' || (kind === 'approve' && (answer === 'yes' || about.always))) return this.answer(answer);
    fill(this.#note, say('Please answer this one with its buttons.'));
    return this.focus();
  }

  /** At the end of its request, a card that asked nothing says what became of it. */
  close(ran) {
    if (!this.#verdict.hasChildNodes()) this.settle(ran ? 'unasked' : 'shown');
  }

  settle(verdict) {
    this.question = null;
    this.#footer.hidden = true;
    this.#footer.replaceChildren();
    fill(this.#verdict, badge(...VERDICTS[verdict]));
    fill(this.#note);
  }
}
