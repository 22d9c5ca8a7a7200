// Shows text that may hold unified diffs, in colour and with line numbers.
import { h } from './dom.js';

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const NOISE = /^(index |--- |\+\+\+ |similarity index |\w+ file mode 100644$)/;
const LINES_AT_ONCE = 600;

/** Counts each hunk's lines, since a changed line can look just like a header. */
function parse(text) {
  const rows = [];
  let old = 0, now = 0, oldLeft = 0, nowLeft = 0, inHeader = false;
  for (const line of text.replace(/\n$/, '').split(/\r?\n/)) {
    const hunk = HUNK.exec(line);
    const inHunk = oldLeft > 0 || nowLeft > 0;
    const rest = line.slice(1).replace(/\r$/, '');
    if (hunk) {
      [old, oldLeft, now, nowLeft] = [+hunk[1], +(hunk[2] ?? 1), +hunk[3], +(hunk[4] ?? 1)];
      inHeader = false;
      rows.push({ kind: 'hunk', text: line });
    } else if (inHunk && line[0] === '+') {
      nowLeft--;
      rows.push({ kind: 'add', text: rest, now: now++ });
    } else if (inHunk && line[0] === '-') {
      oldLeft--;
      rows.push({ kind: 'del', text: rest, old: old++ });
    } else if (inHunk && (line[0] === ' ' || line === '')) {
      oldLeft--;
      nowLeft--;
      rows.push({ kind: 'same', text: rest, old: old++, now: now++ });
    } else if (line.startsWith('diff --git ')) {
      oldLeft = nowLeft = 0;
      inHeader = true;
      rows.push({ kind: 'name', text: /^diff --git a\/(.*) b\/\1$/.exec(line)?.[1] ?? line.slice(11) });
    } else {
      rows.push({ kind: 'plain', text: line, noise: inHeader && NOISE.test(line) });
    }
  }
  return rows;
}

/** Where one line replaces one, marks the part that differs. */
function markEdits(rows) {
  rows.forEach((before, i) => {
    const after = rows[i + 1];
    if (before.kind !== 'del' || after?.kind !== 'add') return;
    if (rows[i - 1]?.kind === 'del' || rows[i + 2]?.kind === 'add') return;
    const [a, b] = [[...before.text], [...after.text]];
    const most = Math.min(a.length, b.length);
    let start = 0, end = 0;
    while (start < most && a[start] === b[start]) start++;
    while (end < most - start && a.at(-1 - end) === b.at(-1 - end)) end++;
    if (start + end === 0) return;
    for (const [row, all] of [[before, a], [after, b]]) {
      const part = (from, to) => all.slice(from, to).join('');
      row.text = [part(0, start), h('mark', part(start, all.length - end)), part(all.length - end)];
    }
  });
}

function draw(row) {
  if (!['add', 'del', 'same'].includes(row.kind)) return h(`div.line.${row.kind}`, row.text || ' ');
  const sign = { add: '+', del: '-', same: ' ' }[row.kind];
  return h(`div.line.numbered.${row.kind}`, h('i', row.old), h('i', row.now), h('b', sign), h('span', row.text));
}

/**
 * Options: `cut`, the server sent only the start; `named`, the file's name is already on show;
 * `whole`, a person must see every line, so none is held back behind a button.
 */
export function diff(text, { cut = false, named = false, whole = false } = {}) {
  // A script in a plan could pose as a diff's header, so there nothing is left out.
  const tidy = named || !whole;
  const rows = parse(text).filter((row) => !(tidy && row.noise) && !(named && row.kind === 'name'));
  markEdits(rows);
  const box = h('div.diff');
  const more = () => {
    for (const row of rows.splice(0, whole ? rows.length : LINES_AT_ONCE)) box.append(draw(row));
    if (rows.length) {
      const click = (event) => {
        event.target.remove();
        more();
      };
      box.append(h('button.quiet', { type: 'button', click }, `Show more (${rows.length} lines left)`));
    } else if (cut) {
      box.append(h('div.line.hunk', 'Cut here: the rest is too long for this page. git diff shows all of it.'));
    }
  };
  more();
  return box;
}
