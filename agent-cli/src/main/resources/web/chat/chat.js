// Draws the conversation from the server's events.
import { advised, explained, offersWayBack } from '../advice.js';
import { act } from '../api.js';
import { diff } from '../diff.js';
import { button, byId, fill, h, isTextField, problem, set } from '../dom.js';
import { say } from '../labels.js';
import { enlarge, openPanel } from '../tabs.js';
import { field } from './field.js';
import { PlanCard } from './plan.js';
import { prose } from './prose.js';
import { closeReadings, readings } from './readings.js';
import { keepInView } from './scroll.js';

const log = byId('log');
let card = null;
let reply = null;
let offer = null;
let turn = newTurn();

/** What the person has typed so far, oldest first. */
export const requests = [];

export const waitingCard = () => (card?.question ? card : null);

export const isRunning = () => log.dataset.running === 'true';

/** What is known of the request under way. */
function newTurn(byButton = false) {
  return { byButton, tools: [], progressed: false, withdrawn: false, failed: false, panel: null, focusBefore: null };
}

function activity(words) {
  byId('activity').hidden = !words;
  fill(byId('activity'), words);
}

function running(is) {
  byId('stop').hidden = !is;
  log.dataset.running = is;
  activity(is && say('Working'));
}

/** Adds something that the person asked to see. */
export function append(element) {
  byId('welcome').hidden = true;
  log.append(element);
  enlarge('chat');
  keepInView(true);
}

/** A withdrawn card has already said that it did not run. */
function failure(error) {
  if (turn.withdrawn && ['approval_required', 'skipped', 'interrupted'].includes(error.code)) return null;
  if (error.code === 'approval_required') return h('p.note', say('Not approved, so it did not run.'));
  if (['skipped', 'interrupted'].includes(error.code)) return h('p.note', error.message);
  turn.failed = true;
  if (['ambiguous', 'nothing_to_undo'].includes(error.code)) {
    return h('div.reply', error.advice ? explained(error) : [prose(error.message), h('p.muted', error.hint)]);
  }
  return problem(error);
}

function grow(text) {
  reply ??= { text: '', element: log.appendChild(h('div.reply')) };
  // Once a frame, since a reload brings every piece of every reply at once.
  const growing = reply;
  growing.text += text;
  growing.frame ??= requestAnimationFrame(() => {
    growing.frame = null;
    fill(growing.element, prose(growing.text));
    keepInView();
  });
}

const handlers = {
  request({ text, by_button: byButton }) {
    if (!byButton) requests.push(text);
    turn = newTurn(byButton);
    card = null;
    offer?.remove();
    byId('welcome').hidden = true;
    log.append(h('p.request', closeReadings(text)));
    if (!byButton) enlarge('chat');
    running(true);
  },
  thinking: () => activity(say('Thinking')),
  running({ text }) {
    turn.progressed = true;
    activity(text);
  },
  text(event) {
    activity(null);
    if (event.readings) log.append(readings(event.readings, event.shown));
    else if (event.advice) log.append(h('div.reply', advised('p', event.advice)));
    else grow(event.text);
  },
  plan({ plan, revised }) {
    const verdict = revised && (turn.progressed ? 'partly' : 'stale');
    if (verdict) card?.settle(verdict);
    turn.progressed = false;
    card = new PlanCard(plan, verdict);
    log.append(card.element);
  },
  question(question) {
    activity(null);
    enlarge('chat');
    card?.ask(question);
    // The focus is never taken from a field, since the person may be in the middle of a word.
    if (isTextField(document.activeElement)) return;
    turn.focusBefore ??= document.activeElement;
    card?.focus();
  },
  answered({ answer }) {
    if (card?.hasFocus()) (turn.focusBefore?.isConnected ? turn.focusBefore : field).focus({ preventScroll: true });
    turn.withdrawn = answer === 'withdrawn';
    card?.settle(answer);
    activity(say('Working'));
  },
  result({ tool, changed, body, cut, warnings, error, advice }) {
    if (changed) turn.tools.push(tool);
    if (error?.code === 'conflicts') turn.panel = 'changes';
    const news = advice.warnings.filter((parts, i) => !card?.plan.warnings.includes(warnings[i]));
    const listing = advice.body ?? body;
    log.append(h('div.result',
      advised(changed ? 'p.done' : 'p', advice.summary),
      listing && h('div.detail', { tabindex: 0 }, diff(listing, { cut })),
      advice.next.map((parts) => advised('p.note', parts)),
      news.map((parts) => advised('p.warning', parts)),
      error && failure(error)));
  },
  notice: ({ advice }) => log.append(h('div.result', advised('p.warning', advice))),
  panel({ name }) {
    turn.panel = name;
  },
  ended({ request_id: id, error, advice }) {
    running(false);
    card?.close(turn.progressed);
    const notes = advice.notes.filter((parts) => !offersWayBack(parts)).map((parts) => advised('p.note', parts));
    log.append(h('div.result', error && failure(error), notes));
    // A push, or a commit that a hook refused, is in the journal but has nothing to take back.
    if (advice.notes.some(offersWayBack)) {
      offer = turn.tools.at(-1) === 'undo'
        ? button('plain', say('Redo'), () => act('redo'))
        : button('plain', say('Undo this'), () => act('undo', turn.tools.at(-1) === 'redo' ? {} : { id }));
      log.append(offer);
    }
    if (turn.panel) openPanel(turn.panel);
    else if (turn.byButton) enlarge(turn.failed ? 'chat' : 'side');
  },
  cleared() {
    // The end of a withdrawn request may have been cleared before this page heard of it.
    running(false);
    card = null;
    closeReadings('');
    log.replaceChildren();
    byId('welcome').hidden = false;
  },
};

export function show(event) {
  if (event.type !== 'text' || event.readings) reply = null;
  handlers[event.type]?.(event);
  keepInView(['request', 'question'].includes(event.type));
}

set(byId('chat'), { 'aria-label': say('Conversation') });
set(byId('side'), { 'aria-label': say('Repository') });
fill(byId('welcome').children[0], say('Say what you want.'));
fill(byId('welcome').children[1], say('You see the plan before anything changes, and you can undo it afterwards.'));
