// Starts the page, and keeps the header and the open panel up to date.
import { act, get, listen } from './api.js';
import * as changes from './changes/panel.js';
import { show, waitingCard } from './chat/chat.js';
import { suggest } from './chat/composer.js';
import * as conflicts from './conflicts/panel.js';
import { badge, byId, fill, h, onChange, plural, problem } from './dom.js';
import * as history from './history/panel.js';
import * as journal from './journal/panel.js';
import * as review from './review/panel.js';

const PANELS = { changes, history, journal, review };
const NAMES = Object.keys(PANELS);
const UNASKED = {
  local_writes: 'local changes run unasked',
  writes: 'started with --yes',
  everything: 'started with --force-destructive',
};
const POLL_MS = 3000;
let panel = NAMES[0];
let timer;
let refreshing = false;
let again = false;
let reviewDue = true;

const drawHeader = onChange((status) => {
  const { name, branch, ahead, behind, upstream } = status;
  const changed = ['conflicts', 'staged', 'unstaged', 'untracked'].reduce((sum, side) => sum + status[side].count, 0);
  document.title = `${name} · git-agent`;
  fill(byId('repo'), h('span', { title: status.root }, name));
  fill(byId('position'),
    h('span.ref.current', { id: 'branch' }, branch ?? `detached at ${status.head_commit.slice(0, 7)}`),
    status.operation && badge('destructive', `${status.operation} under way`),
    ahead > 0 && badge('plain', `${ahead} ahead of ${upstream}`),
    behind > 0 && badge('warn', `${behind} behind ${upstream}`),
    branch && !upstream && badge('plain', 'no upstream'),
    status.stash_count > 0 && badge('plain', plural(status.stash_count, 'stash', 'stashes')),
    status.dry_run && badge('warn', 'dry run'),
    UNASKED[status.unasked] && badge('warn', UNASKED[status.unasked]));
  fill(byId('model'), h('span', { title: status.model_line }, status.model ?? 'No model'));
  fill(byId('model-line'), status.model_line);
  fill(byId('tab-changes').lastChild, changed);
  suggest(status);
});

/** One at a time, and less often where the repository is slow to read. */
async function refresh() {
  again = refreshing;
  if (refreshing) return;
  refreshing = true;
  clearTimeout(timer);
  const started = performance.now();
  const shown = panel;
  try {
    const status = await get('status');
    drawHeader(status);
    if (shown === 'changes') await conflicts.refresh(status);
    await PANELS[shown].refresh(status);
    if (reviewDue) {
      // For the count on its tab. A failure shows once that panel is opened.
      reviewDue = false;
      review.refresh().catch(() => {});
    }
    byId('side-problem').replaceChildren();
  } catch (error) {
    fill(byId('side-problem'), error.code !== 'offline' && problem(error));
  }
  refreshing = false;
  const pause = Math.max(POLL_MS, 8 * (performance.now() - started));
  timer = setTimeout(() => document.hidden || refresh(), again ? 0 : pause);
}

function select(name, focus) {
  panel = name;
  for (const each of NAMES) {
    byId(each).hidden = each !== name;
    byId(`tab-${each}`).ariaSelected = each === name;
    byId(`tab-${each}`).tabIndex = each === name ? 0 : -1;
  }
  if (focus) byId(`tab-${name}`).focus();
  refresh();
}

NAMES.forEach((name, i) => {
  byId(`tab-${name}`).addEventListener('click', () => select(name));
  byId(`tab-${name}`).addEventListener('keydown', (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) select(NAMES.at((i + step) % NAMES.length), true);
  });
});

document.addEventListener('keydown', (event) => {
  const numbered = NAMES[/^Digit(\d)$/.exec(event.code)?.[1] - 1];
  const typing = event.target === byId('text');
  if (event.isComposing) return;
  if (event.key === 'Escape') {
    if (waitingCard()) waitingCard().answer('no');
    else if (!byId('stop').hidden) act('stop');
  } else if (event.key === '/' && !typing) {
    event.preventDefault();
    byId('text').focus();
  } else if (event.altKey && !event.ctrlKey && numbered && !(typing && /[#@|[\]{}]/.test(event.key))) {
    // The exception is for keyboards that type those signs with Alt and a digit.
    event.preventDefault();
    select(numbered, true);
  }
});

const system = matchMedia('(prefers-color-scheme: dark)');

function paint() {
  const theme = localStorage.getItem('theme') ?? (system.matches ? 'dark' : 'light');
  document.documentElement.dataset.theme = theme;
  fill(byId('theme'), theme === 'dark' ? 'Light' : 'Dark');
}

byId('theme').addEventListener('click', () => {
  const other = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
  if (system.matches === (other === 'dark')) localStorage.removeItem('theme');
  else localStorage.setItem('theme', other);
  paint();
});
system.addEventListener('change', paint);
document.addEventListener('visibilitychange', () => document.hidden || refresh());
window.addEventListener('focus', refresh);

paint();
select(panel);
listen((event) => {
  show(event);
  reviewDue ||= event.type === 'ended';
  if (event.type === 'ended' || event.changed) refresh();
});
