// Reads text that may hold unified diffs into rows.
const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const HEADER = /^(index |--- |\+\+\+ |(dis)?similarity index |(\w+ file|old|new) mode \d+$|(rename|copy) (from|to) |Binary files .* differ$)/;

export const isChanged = (row) => row.kind === 'add' || row.kind === 'del';

/**
 * Counts each hunk's lines, since a changed line can look just like a header. A 'name' row holds
 * its file's `header`, and a 'hunk' row its `lines` and whether they are `complete`.
 */
export function parse(text) {
  const rows = [];
  let old = 0, now = 0, oldLeft = 0, nowLeft = 0, file = null, hunk = null;
  for (const raw of text.replace(/\n$/, '').split('\n')) {
    const line = raw.replace(/\r$/, '');
    const range = HUNK.exec(line);
    const kind = (oldLeft > 0 || nowLeft > 0) && { '+': 'add', '-': 'del', ' ': 'same' }[line[0] ?? ' '];
    if (range) {
      [old, oldLeft, now, nowLeft] = [+range[1], +(range[2] ?? 1), +range[3], +(range[4] ?? 1)];
      file = null;
      rows.push((hunk = { kind: 'hunk', text: line, lines: [] }));
    } else if (kind) {
      const row = { kind, text: line.slice(1), crlf: raw !== line, hunk };
      if (kind !== 'add') [row.old, oldLeft] = [old++, oldLeft - 1];
      if (kind !== 'del') [row.now, nowLeft] = [now++, nowLeft - 1];
      hunk.lines.push(row);
      hunk.complete = oldLeft <= 0 && nowLeft <= 0;
      rows.push(row);
    } else if (line.startsWith('diff --git ')) {
      oldLeft = nowLeft = 0;
      const name = /^diff --git ("?)a\/(.*)\1 \1b\/\2\1$/s.exec(line)?.[2] ?? line.slice(11);
      rows.push((file = { kind: 'name', text: name, header: [] }));
    } else if (line === '\\ No newline at end of file' && rows.at(-1)?.hunk) {
      rows.push({ kind: 'unended' });
    } else {
      if (!HEADER.test(line)) file = null;
      file?.header.push(line);
      rows.push({ kind: 'plain', text: line, inHeader: Boolean(file) });
    }
  }
  return rows;
}
