// Starts the page, and keeps the header and the open panel up to date.
import { get } from './api.js';
import * as changes from './changes/panel.js';
import { isRunning, show, waitingCard } from './chat/chat.js';
import './chat/composer.js';
import { suggest } from './chat/help.js';
import * as conflicts from './conflicts/panel.js';
import { byId, fill, problem } from './dom.js';
import { follow } from './feed.js';
import { drawHeader } from './header.js';
import * as history from './history/panel.js';
import * as journal from './journal/panel.js';
import './keys.js';
import { guessLanguage, showLanguage } from './language.js';
import * as review from './review/panel.js';
import { openPanel, shownPanel } from './tabs.js';
import './theme.js';

const PANELS = { changes: [conflicts, changes], history: [history], journal: [journal], review: [review] };
const POLL_MS = 3000;
let timer;
let refreshing = false;
let again = false;

/** One at a time, and less often where the repository is slow to read. */
async function refresh() {
  again = refreshing;
  if (refreshing) return;
  refreshing = true;
  clearTimeout(timer);
  const started = performance.now();
  const parts = PANELS[shownPanel()];
  try {
    const status = await get('status');
    drawHeader(status);
    await Promise.all([suggest(status), ...parts.map((part) => part.refresh(status))]);
    review.follow(status);
    byId('side-problem').replaceChildren();
  } catch (error) {
    // The banner already tells of a server that has gone or was started again.
    fill(byId('side-problem'), !['offline', 'not_allowed'].includes(error.code) && problem(error));
  }
  refreshing = false;
  const pause = Math.max(POLL_MS, 8 * (performance.now() - started));
  timer = setTimeout(() => document.hidden || refresh(), again ? 0 : pause);
}

document.addEventListener('panel-opened', refresh);
document.addEventListener('visibilitychange', () => document.hidden || refresh());
window.addEventListener('focus', refresh);
openPanel('changes');

let caughtUp = false;
follow((events) => {
  if (!caughtUp) guessLanguage(events);
  caughtUp = true;
  for (const event of events) {
    if (event.type === 'labels') showLanguage(event);
    else show(event);
    if (event.type === 'request') document.dispatchEvent(new CustomEvent('request-started', { detail: event }));
    if (event.type === 'ended') document.dispatchEvent(new CustomEvent('request-ended', { detail: event }));
  }
  if (events.some(({ type, changed }) => changed || ['ended', 'labels', 'consent', 'cleared'].includes(type))) refresh();
}, () => isRunning() && !waitingCard());
