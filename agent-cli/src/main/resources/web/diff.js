// Shows text that may hold unified diffs, in colour and with line numbers.
import { marks, newName } from './diff-marks.js';
import { isChanged, parse } from './diff-rows.js';
import { button, h } from './dom.js';
import { say } from './labels.js';

const LINES_AT_ONCE = 600;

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
      row.marked = [part(0, start), h('mark', part(start, all.length - end)), part(all.length - end)];
    }
  });
}

/** Line endings show only in a hunk that has both kinds, where they may be the whole change. */
function ending(row) {
  row.hunk.mixed ??= row.hunk.lines.some((line) => !line.crlf);
  return row.crlf && row.hunk.mixed && isChanged(row) && h('small', 'CRLF');
}

function heading(row, { named, tidy, said }) {
  const words = marks(row.header)
    .filter(([kind]) => !said.includes(kind))
    .map(([kind, text]) => h(`span.kind.${kind}`, text));
  if (named) return words.length > 0 && h('div.line.marks', words);
  return h('div.line.name', (tidy && newName(row.header)) || row.text, words);
}

function draw(row) {
  if (row.kind === 'unended') return h('div.line.unended', say('No line break at the end of the file'));
  if (!row.hunk) return h(`div.line.${row.kind}`, row.text || ' ');
  const sign = { add: '+', del: '-', same: ' ' }[row.kind];
  return h(`div.line.numbered.${row.kind}`,
    h('i', row.old), h('i', row.now), h('b', sign), h('span', row.marked ?? row.text, ending(row)));
}

/**
 * Options: `cut`, the server sent only the start; `named`, the file's name is already on show;
 * `whole`, a person must see every line, so none is held back behind a button; `more`, a function
 * that fetches more of a diff that was cut; `said`, the kinds of mark that are already on show;
 * `atLeast`, how many rows to draw at first; `decorate`, which is given each row and its element.
 */
export function diff(text, { cut = false, named = false, whole = false, more, said = [], atLeast = 0, decorate } = {}) {
  // A script in a plan could pose as a diff's header, so there nothing is left out.
  const tidy = named || !whole;
  // The last line of a text that was cut may be only part of a line.
  const rows = parse((cut && text.slice(0, text.lastIndexOf('\n') + 1)) || text).filter((row) => !(tidy && row.inHeader));
  markEdits(rows);
  const box = h('div.diff');
  const next = (count) => {
    for (const row of rows.splice(0, count)) {
      const element = row.kind === 'name' ? heading(row, { named, tidy, said }) : draw(row);
      if (!element) continue;
      decorate?.(row, element);
      box.append(element);
    }
    if (rows.length) {
      const rest = button('quiet', say('Show more (lines left: {1})', rows.length), () => {
        rest.remove();
        next(LINES_AT_ONCE);
        box.querySelector(':scope > button')?.focus({ preventScroll: true });
      });
      box.append(rest);
    } else if (cut) {
      box.append(more ? button('quiet', say('Load more of this diff'), more) : h('div.line.hunk', say('The rest is too long to show here.')));
    }
  };
  next(whole ? rows.length : Math.max(atLeast, LINES_AT_ONCE));
  return box;
}
