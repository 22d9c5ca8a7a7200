// The History panel: the commit graph. A commit opens to show its message and diff.
import { get } from '../api.js';
import { diff } from '../diff.js';
import { button, byId, empty, fill, h, problem, when } from '../dom.js';

const ROW = 36, LANE = 14, LANES_SHOWN = 10, COLOURS = 6, PAGE = 100, MOST = 2000;
const opened = new Set();
let count = PAGE;
let drawnFor = null;

/** Gives each commit its lane, with the commits that the lanes wait for above and below it. */
function layOut(commits) {
  let lanes = [];
  const free = () => (lanes.includes(null) ? lanes.indexOf(null) : lanes.length);
  return commits.map((commit) => {
    const above = lanes;
    const lane = above.includes(commit.hash) ? above.indexOf(commit.hash) : free();
    lanes = above.map((hash) => (hash === commit.hash ? null : hash));
    const parents = commit.parents.map((parent, i) => {
      const to = i === 0 ? lane : lanes.includes(parent) ? lanes.indexOf(parent) : free();
      lanes[to] = parent;
      return to;
    });
    return { commit, lane, above, below: lanes, parents };
  });
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const x = (lane) => LANE * lane + LANE / 2 + 1;

function edge(from, top, to, bottom, colour) {
  const middle = (top + bottom) / 2;
  const d = `M${x(from)} ${top}C${x(from)} ${middle} ${x(to)} ${middle} ${x(to)} ${bottom}`;
  return svg('path', { d, class: `lane${colour % COLOURS}` });
}

function picture({ commit, lane, above, parents }, width, isHead) {
  const arriving = above.flatMap((hash, i) => {
    if (!hash) return [];
    return hash === commit.hash ? edge(i, 0, lane, ROW / 2, i) : edge(i, 0, i, ROW, i);
  });
  const leaving = parents.map((to) => edge(lane, ROW / 2, to, ROW, to));
  const dot = svg('circle', { cx: x(lane), cy: ROW / 2, r: 4, class: `lane${lane % COLOURS}${isHead ? ' head' : ''}` });
  return svg('svg', { width, height: ROW, 'aria-hidden': true }, ...arriving, ...leaving, dot);
}

function label(ref, branch) {
  const [, kind, name] = /^refs\/(\w+)\/(.*)$/s.exec(ref);
  const current = kind === 'heads' && name === branch;
  return h(`span.ref.${current ? 'current' : kind}`, { title: ref }, name);
}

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
  const lanes = Math.min(LANES_SHOWN, Math.max(1, ...rows.map((row) => Math.max(row.lane + 1, row.below.length))));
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
          picture(row, lanes * LANE + 4, hash === head),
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
