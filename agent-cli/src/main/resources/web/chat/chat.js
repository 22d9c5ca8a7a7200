// Draws the conversation from the server's events.
import { act } from '../api.js';
import { diff } from '../diff.js';
import { button, byId, fill, h, inline, problem, reword } from '../dom.js';
import { say, setWordings } from '../labels.js';
import { PlanCard } from './plan.js';
import { prose } from './prose.js';

const log = byId('log');
const scroller = byId('scroller');
const field = byId('text');
let card = null;
let reply = null;
let progressed = false;
let tools = [];
let offer = null;

/** What the person has asked so far, oldest first. */
export const requests = [];

export const waitingCard = () => (card?.question ? card : null);

function activity(words) {
  byId('activity').hidden = !words;
  fill(byId('activity'), words);
}

function running(is) {
  byId('stop').hidden = !is;
  log.dataset.running = is;
}

/** The card has already said why a declined or withdrawn plan did not run. */
function failure(error) {
  if (error.code === 'approval_required') return h('p.note', say('Not approved, so it did not run.'));
  if (['skipped', 'interrupted'].includes(error.code)) return h('p.note', error.message);
  if (['ambiguous', 'nothing_to_undo'].includes(error.code)) {
    return h('div.reply', prose(error.message), h('p.muted', inline(error.hint)));
  }
  return problem(error);
}

const handlers = {
  request({ text }) {
    requests.push(text);
    card = null;
    tools = [];
    offer?.remove();
    byId('welcome').hidden = true;
    log.append(h('p.request', text));
    running(true);
    activity(say('Working'));
  },
  labels({ language, labels }) {
    document.documentElement.lang = language;
    setWordings(labels);
    reword();
  },
  thinking: () => activity(say('Thinking')),
  running({ text }) {
    progressed = true;
    activity(text);
  },
  text({ text }) {
    activity(null);
    if (!reply) {
      reply = { text: '', element: log.appendChild(h('div.reply')) };
    }
    // Once a frame, since a reload brings every piece of every reply at once.
    const growing = reply;
    growing.text += text;
    growing.frame ??= requestAnimationFrame(() => {
      growing.frame = null;
      keepingEnd(() => fill(growing.element, prose(growing.text)));
    });
  },
  plan({ plan, revised }) {
    if (revised && !progressed) card?.settle('replaced');
    progressed = false;
    card = new PlanCard(plan, revised);
    log.append(card.element);
  },
  question(question) {
    activity(null);
    card?.ask(question);
    if (!field.value) card?.focus();
  },
  answered({ answer }) {
    if (card?.hasFocus()) field.focus();
    card?.settle(answer);
    activity(say('Working'));
  },
  result({ tool, changed, summary, body, cut, warnings, error }) {
    if (changed) tools.push(tool);
    const news = warnings.filter((warning) => !card?.plan.warnings.includes(warning));
    log.append(h('div.result',
      summary && h(changed ? 'p.done' : 'p', summary),
      body && h('div.detail', { tabindex: 0 }, diff(body, { cut })),
      news.map((warning) => h('p.warning', inline(warning))),
      error && failure(error)));
  },
  notice: ({ text }) => log.append(h('p.warning', inline(text))),
  ended({ request_id: id, changed, notes, error }) {
    running(false);
    activity(null);
    if (error) log.append(failure(error));
    log.append(...notes.map((note) => h('p.note', inline(note))));
    if (changed) {
      offer = tools.at(-1) === 'undo'
        ? button('plain', say('Redo'), () => act('redo'))
        : button('plain', say('Undo this'), () => act('undo', tools.at(-1) === 'redo' ? {} : { id }));
      log.append(offer);
    }
  },
  cleared() {
    card = null;
    log.replaceChildren();
    byId('welcome').hidden = false;
  },
};

/** Follows the end of the conversation, unless the person has scrolled up to read. */
function keepingEnd(change, always = false) {
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 80;
  change();
  if (atEnd || always) scroller.scrollTop = scroller.scrollHeight;
}

export function show(event) {
  if (event.type !== 'text') reply = null;
  keepingEnd(() => handlers[event.type](event), ['request', 'question'].includes(event.type));
}
