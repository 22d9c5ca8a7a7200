// The History panel: a search bar, and the graph or what the search has found.
import { post } from '../api.js';
import { button, byId, empty, fill, h, isComposing, problem } from '../dom.js';
import { say } from '../labels.js';
import { CommitList } from './commit-list.js';
import { MOST_LANES } from './graph.js';
import { Listing } from './listing.js';
import { NO_MATCH, searchBar } from './search.js';

const NARROW_COLUMNS = 5;
const narrow = matchMedia('(max-width: 560px)');
const panel = byId('history');
const news = h('div.history-news', { role: 'status' });
const end = h('div.history-end');
const list = new CommitList(panel, draw);
const graph = new Listing();
let listing = graph;
let graphScroll = 0;
let branch = null;
let version = null;

function summary({ search, commits, more, reading, error }, lanes, columns) {
  if (error?.code === 'interrupted') return h('p.note', say('A newer search, perhaps in another tab, stopped this one.'));
  if (error) return problem(error);
  if (!search) {
    if (lanes > columns) return h('p.note', say('The graph has {1} lanes. Those past the first {2} are folded into the dashed one.', lanes, columns - 1));
    return !commits.length && !reading && empty(say('No commit yet'), say('Make the first one in Changes.'));
  }
  if (reading) return h('p.note', say('Searching…'));
  if (!commits.length) return empty(say('No match'), NO_MATCH[search.by](search.text));
  if (more) return h('p.note', say('The newest {1} commits that match', commits.length));
  return h('p.note', commits.length === 1 ? say('1 commit matches') : say('{1} commits match', commits.length));
}

function draw() {
  const { error, more, reading, commits } = listing;
  const columns = narrow.matches ? NARROW_COLUMNS : MOST_LANES;
  list.draw(listing, branch, columns, (lanes) => fill(news,
    summary(listing, lanes, columns),
    error && button('plain', say('Try again'), () => read((it) => it.reread(version)))));
  fill(end,
    more && button('plain', say('Show older commits'), () => read((it) => it.readMore()), { 'data-key': 'older', 'aria-disabled': `${reading}` }),
    more && h('span.note', error ? error.message : say('{1} commits so far', commits.length)));
}

/** One reading at a time for each listing. One that was replaced meanwhile draws nothing. */
async function read(how) {
  const own = listing;
  if (own.reading) return;
  const done = how(own);
  if (own.search) draw();
  await done;
  if (own !== listing) return;
  draw();
  if (own.version !== version) catchUp();
}

/** Walking a long history is slow, so it is read again only once a ref has moved. */
function catchUp() {
  if (listing.version !== version || listing.error?.code === 'offline') read((it) => it.reread(version));
}

function searchFor(search) {
  if (JSON.stringify(search) === JSON.stringify(listing.search) && !listing.error) return;
  if (listing === graph) graphScroll = panel.scrollTop;
  else listing.drop();
  // A new search stops the old one by itself. If this request fails, the search just runs to its end.
  if (!search && listing.search && listing.reading) post('search/stop').catch(() => {});
  listing = search ? new Listing(search) : graph;
  if (!search) draw();
  catchUp();
  panel.scrollTop = search ? 0 : graphScroll;
}

/** The page's polling does not wait for the reading, since a search can take minutes. */
export function refresh(status) {
  const now = [status.refs_version, status.head_commit, status.branch, status.operation].join(' ');
  if (now !== version) list.refreshOffers();
  version = now;
  branch = status.branch;
  catchUp();
}

fill(panel, searchBar(searchFor), news, list.element, end);
narrow.addEventListener('change', () => listing.version === null || draw());
panel.addEventListener('keydown', (event) => {
  // The document's own handler would decline the plan that waits.
  if (event.key === 'Escape' && (isComposing(event) || list.dismiss())) event.stopPropagation();
});
