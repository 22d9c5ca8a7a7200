// Lays commits out in lanes, and draws the lanes and the labels of refs.
import { h } from '../dom.js';

const LANE = 14, COLOURS = 6;

/** The last of this many columns stands for all the lanes that do not fit. */
export const MOST_LANES = 10;

/**
 * Gives each of `{hash, parents}`, children first, a row: its `commit` and `lane`, and the lanes that are
 * `passing` it, `arriving` at it from above and `leaving` it for its parents.
 */
export function layOut(commits) {
  const awaited = [];
  const free = () => (awaited.includes(null) ? awaited.indexOf(null) : awaited.length);
  return commits.map((commit) => {
    const arriving = [], passing = [];
    awaited.forEach((hash, i) => hash && (hash === commit.hash ? arriving : passing).push(i));
    const lane = arriving[0] ?? free();
    for (const i of arriving) awaited[i] = null;
    const leaving = commit.parents.map((parent, i) => {
      const to = i === 0 ? lane : awaited.includes(parent) ? awaited.indexOf(parent) : free();
      awaited[to] = parent;
      return to;
    });
    // One of the lanes that can never have a column is enough to draw them all.
    return { commit, lane, arriving, leaving, passing: passing.filter((_, i) => i === 0 || passing[i - 1] < MOST_LANES) };
  });
}

/** How many lanes the rows use, which can be more than there are columns for. */
export const laneCount = (rows) =>
  rows.reduce((most, row) => Math.max(most, row.lane + 1, ...row.leaving.map((lane) => lane + 1)), 1);

function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * One row's part of the graph. Options: `lanes`, from laneCount; `height`, with the dot in its middle;
 * `head`, for a ring in place of the dot; `columns`, past which lanes are folded into the last.
 * If CSS makes the picture taller, its lines run on to the bottom.
 */
export function picture({ lane, arriving, passing, leaving }, { lanes, height, head = false, columns = MOST_LANES }) {
  const folded = (i) => lanes > columns && i >= columns - 1;
  const column = (i) => Math.min(i, columns - 1);
  const distinct = (all) => [...new Set(all.map(column))];
  const x = (i) => LANE * column(i) + LANE / 2 + 1;
  const tone = (i) => (folded(i) ? 'folded' : `lane${i % COLOURS}`);
  const curve = (from, top, to, bottom, colour) => {
    const middle = (top + bottom) / 2;
    return svg('path', { d: `M${x(from)} ${top}C${x(from)} ${middle} ${x(to)} ${middle} ${x(to)} ${bottom}`, class: tone(colour) });
  };
  const straight = (i, top) => svg('line', { x1: x(i), x2: x(i), y1: top, y2: '100%', class: tone(i) });
  return svg('svg', { class: 'lanes', width: Math.min(lanes, columns) * LANE + 4, height, 'aria-hidden': true },
    ...distinct(passing).map((i) => straight(i, 0)),
    ...distinct(arriving).map((i) => curve(i, 0, lane, height / 2, i)),
    ...distinct(leaving).flatMap((i) => [curve(lane, height / 2, i, height, i), straight(i, height)]),
    svg('circle', { cx: x(lane), cy: height / 2, r: head ? 5 : 4, class: `${tone(lane)}${head ? ' head' : ''}` }));
}

/** The `kind` (heads, remotes or tags) and short `name` of a full ref. */
export function parseRef(ref) {
  const [, kind, name] = /^refs\/(\w+)\/(.*)$/s.exec(ref);
  return { kind, name };
}

/** The label of a full ref. That of `branch`, the current one, stands out. */
export function label(ref, branch, tag = 'span') {
  const { kind, name } = parseRef(ref);
  const current = kind === 'heads' && name === branch;
  return h(`${tag}.ref.${current ? 'current' : kind}`, { title: ref }, name);
}
