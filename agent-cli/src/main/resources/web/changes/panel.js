// The Changes panel: the commit box, each changed file with its diff, and the stashes.
import { get, run } from '../api.js';
import { button, byId, empty, fill, h, onChange } from '../dom.js';
import { say } from '../labels.js';
import * as commitBox from './commit-box.js';
import { rooted } from './file-row.js';
import { Group } from './group.js';
import * as stashes from './stashes.js';

const MORE_ROWS = 500;
const MOST_ROWS = 5000;
let status;
let changes;
/** How many rows of each group the person has asked for, if the status has too few. */
let wanted = 0;

/** Staging the whole tree would also mark its conflicts as settled, so beside those the rows are named. */
function stageAll() {
  const rows = changes.unstaged.rows.flatMap(({ from, path }) => (from ? [from, path] : [path]));
  run(say('Stage all'), ['stage_files', { paths: (status.conflicts.count ? rows : ['']).map(rooted) }]);
}

const unstageAll = () => run(say('Unstage all'), ['unstage_files', { paths: [rooted('')] }]);

function showMore() {
  wanted = Math.min(MOST_ROWS, Math.max(changes.staged.rows.length, changes.unstaged.rows.length) + MORE_ROWS);
  // The next refresh tries again, and shows what is wrong.
  refresh(status).catch(() => {});
}

const staged = new Group('staged', say('Staged'), button('quiet', say('Unstage all'), unstageAll), showMore);
const unstaged = new Group('unstaged', say('Not staged'), button('quiet', say('Stage all'), stageAll), showMore);
const clean = empty(say('Nothing to commit'), say('No file has changed.'));
const nothing = h('div');
const drawClean = onChange((isClean) => fill(nothing, isClean && clean));

byId('work').append(commitBox.element, staged.element, unstaged.element, nothing, stashes.element);

export async function refresh(latest) {
  status = latest;
  changes = wanted ? await get('changes', { count: wanted }) : status.changes;
  staged.draw(changes.staged, wanted < MOST_ROWS);
  unstaged.draw(changes.unstaged, wanted < MOST_ROWS);
  drawClean(changes.staged.count + changes.unstaged.count + status.conflicts.count === 0 && !status.operation);
  await Promise.all([commitBox.refresh(status), stashes.refresh(status), staged.loadDiffs().then(() => unstaged.loadDiffs())]);
}
