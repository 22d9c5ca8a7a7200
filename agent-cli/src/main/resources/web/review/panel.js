// The Review panel: what the agent wants to learn, and the versions that were accepted.
import { advised } from '../advice.js';
import { get, post } from '../api.js';
import { button, byId, empty, fill, h, onChange, problem } from '../dom.js';
import { keyedList } from '../lists.js';
import { say } from '../labels.js';
import { contents, heading, listing } from './contents.js';
import { caseResults } from './cases.js';

const ACCEPTED = say('Accepted. It applies from the next conversation.');
const DONE = say('Done. It applies from the next conversation.');
const HIGH_RISK = say('This is a high-risk change');
const ROLL_BACK = { kind: 'rollback', label: say('Roll back'), title: say('Rolling back would change:') };
const GO_TO = { kind: 'rollback', label: say('Go to this version'), title: say('Going to this version would change:') };
const REVERT = { kind: 'revert', label: say('Take back only this'), title: say('Taking back only this would change:') };

const outcome = h('div.decided', { role: 'status' });
const team = h('div');
const heldBack = h('div');
const waiting = h('section', { hidden: true }, h('h3', say('To review')), heldBack, h('div'));
const accepted = h('section', { hidden: true }, h('h3', say('Versions')), h('div'));
const none = h('div', { hidden: true }, empty(say('Nothing to review'),
  say('Memories, skills, workflows and scripts that the agent or your team proposes wait here for your decision.')));
const showCandidates = keyedList(waiting.lastChild, (change) => change.id, candidate);
const showVersions = keyedList(accepted.lastChild, (change) => change.id, version);
const showTeam = onChange((parts) => fill(team, advised('p.warning', parts)));
const showHeldBack = onChange((edits) => fill(heldBack, edits.length > 0 && h('div.change', h('div.contents',
  h('h4', say('Accepting also puts to use what was accepted before and is not active:')), listing(edits)))));
let counted;

/** Gives the reply if it asks for a second step. */
async function decide(verb, body, done) {
  try {
    const reply = await post(`review/${verb}`, body);
    if (reply.ticket) return reply;
    fill(outcome, h('p.done', done));
  } catch (error) {
    fill(outcome, problem(error));
  }
  await refresh().catch(() => {});
  if (document.activeElement === document.body) byId('review').focus({ preventScroll: true });
  outcome.scrollIntoView({ block: 'nearest' });
  return null;
}

/** A footer whose first buttons can give way to a second step. */
function footer(first) {
  const element = h('div.question', { tabindex: -1 });
  const start = () => {
    element.classList.remove('loss');
    fill(element, h('div.choices', first(second)));
  };
  const second = (title, text, label, action) => {
    element.classList.add('loss');
    fill(element, h('strong', title), h('p', text),
      h('div.choices', button('plain', say('Cancel'), start), button('danger', label, action)));
    element.scrollIntoView({ block: 'nearest' });
  };
  start();
  return element;
}

/** A candidate never changes, so a second step that is under way outlasts any refresh. */
function candidate(change) {
  const { id, reason } = change;
  const accept = async (second) => {
    // The server answers a high risk with a ticket, which only the second step can use.
    const reply = await decide('accept', { id }, ACCEPTED);
    if (!reply) return;
    second(HIGH_RISK,
      change.signature
        ? say('Accept it only if you have read all of it above, and what is said of its signature.')
        : say('It can run programs on this machine or loosen the rules. Accept it only if you have read all of it above.'),
      say('I have read it, accept'),
      () => decide('accept', { id, ticket: reply.ticket }, ACCEPTED));
  };
  const cases = caseResults();
  const element = h('article.change', h('header', heading(change)), h('div.contents', contents(change)), cases.element,
    footer((second) => [
      button('primary', say('Accept'), () => accept(second), { 'aria-label': say('Accept "{1}"', reason) }),
      button('plain', say('Reject'), () => decide('reject', { id }, say('Rejected.')), { 'aria-label': say('Reject "{1}"', reason) }),
    ]));
  return { element, update: cases.update };
}

/** A move lists all that it would change, and the person then confirms exactly that list. */
function version({ id }) {
  const body = h('div');
  const element = h('details.change', { toggle: open }, h('summary'), body);
  let change;

  async function preview(move) {
    try {
      ask(move, await post('review/preview', { move: move.kind, id }));
    } catch (error) {
      open();
      body.lastChild.prepend(problem(error));
      body.lastChild.scrollIntoView({ block: 'nearest' });
    }
  }

  function ask(move, shown, again) {
    const high = shown.change.risk === 'high';
    const confirm = async () => {
      const newer = await decide('confirm', { ticket: shown.ticket }, DONE);
      if (newer) ask(move, newer, true);
      else element.open = false;
    };
    fill(body,
      h('div.contents',
        again && h('p.warning', say('Nothing was changed, since this list is no longer the one that you saw. Read it again.')),
        h('h4', move.title), listing(shown.listing, high)),
      h(high ? 'div.question.loss' : 'div.question', { tabindex: -1 },
        high && h('strong', HIGH_RISK),
        h('p', high
          ? say('It brings back a script or an automation, or loosens the rules. Go on only if you have read all of it above.')
          : say('The other versions stay in the list, so you can return to them.')),
        h('div.choices', button('plain', say('Cancel'), open),
          high ? button('danger', say('I have read it, go on'), confirm) : button('primary', move.label, confirm))));
    body.lastChild.focus({ preventScroll: true });
    body.scrollIntoView({ block: 'nearest' });
  }

  function open() {
    if (!element.open) return;
    const moves = change.status === 'active' ? [ROLL_BACK] : [REVERT, GO_TO];
    fill(body, h('div.contents', contents(change)),
      h('div.question', { tabindex: -1 }, h('div.choices', moves.map((move) => button('plain', move.label, () => preview(move))))));
  }

  const update = onChange((now) => {
    change = now;
    fill(element.firstChild, heading(change));
    open();
  });
  return { element, update };
}

fill(byId('review'), outcome, team, waiting, accepted, none);

export async function refresh() {
  const { candidates, versions, held_back: held, advice } = await get('review');
  fill(byId('tab-review').querySelector('.count'), candidates.length);
  waiting.hidden = !candidates.length;
  accepted.hidden = !versions.length;
  none.hidden = candidates.length + versions.length > 0;
  showTeam(advice.team_problem);
  showHeldBack(held);
  showCandidates(candidates);
  showVersions(versions);
}

/** Keeps the count on the tab right, whichever panel is open. A failure shows once this one is. */
export function follow({ state_version: now }) {
  if (now === counted) return;
  counted = now;
  refresh().catch((error) => error.code === 'offline' && (counted = null));
}
