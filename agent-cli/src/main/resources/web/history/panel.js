// The History panel: the commit graph. A commit opens to show its message and diff.
import { get } from '../api.js';
import { diff } from '../diff.js';
import { button, byId, empty, fill, h, problem, when } from '../dom.js';
import { label, laneCount, layOut, picture } from './graph.js';

const ROW = 36, PAGE = 100, MOST = 2000;
const opened = new Set();
let count = PAGE;
let drawnFor = null;

async function open(details, hash) {
  if (!details.open) return opened.delete(hash);
  opened.add(hash);
  try {
    const { commit, patch } = await get('commit', { hash });
    fill(details.lastChild,
      h('p.message', h('strong', commit.subject), commit.body && `\n\n${commit.body}`),
      h('p.muted', `${commit.author} <${commit.email}> · ${commit.hash}`),
      patch.text && diff(patch.text, patch));
  } catch (error) {
    fill(details.lastChild, problem(error));
  }
}

function draw({ commits, labels, head, more }, status) {
  const rows = layOut(commits);
  const lanes = laneCount(rows);
  const older = () => {
    count = Math.min(MOST, count * 2);
    refresh(status);
  };
  fill(byId('history'),
    !commits.length && empty('No commit yet', 'Say "commit my changes" to make the first.'),
    rows.map((row) => {
      const { hash, subject, author, date } = row.commit;
      return h('details.commit', { open: opened.has(hash), toggle: (event) => open(event.target, hash) },
        h('summary', { 'data-key': hash },
          picture(row, { lanes, height: ROW, head: hash === head }),
          hash === head && !status.branch && h('span.ref.current', 'HEAD'),
          (labels[hash] ?? []).map((ref) => label(ref, status.branch)),
          h('span.subject', subject), h('span.author', author), when(date), h('code', hash.slice(0, 7))),
        h('div.opened'));
    }),
    more && count < MOST && button('plain', 'Show older commits', older, { 'data-key': 'older' }));
}

export async function refresh(status) {
  // Walking a long history is slow, so it is read again only once a ref has moved.
  const version = [status.refs_version, status.head_commit, status.branch, count].join(' ');
  if (version === drawnFor) return;
  draw(await get('graph', { count }), status);
  drawnFor = version;
}
