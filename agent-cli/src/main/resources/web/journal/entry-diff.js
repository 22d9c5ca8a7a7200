// The fold under a row of the timeline that holds its diff.
import { advised } from '../advice.js';
import { get } from '../api.js';
import { diff } from '../diff.js';
import { fill, h, onChange, problem } from '../dom.js';
import { say } from '../labels.js';

/** A checkpoint's diff is of what has changed since, so `reload` keeps an open one up to date. */
export function entryDiff(id, isCheckpoint) {
  const body = h('div.opened');
  const element = h('details.entry-diff', { toggle: load },
    h('summary', isCheckpoint ? say('Changes since') : say('Diff')), body);

  const draw = onChange(({ error, files, staged, words }) => fill(body, error ? problem(error) : [
    words.others.map((line) => h('p.muted', line)),
    words.warnings.map((parts) => advised('p.muted', parts)),
    files && diff(files),
    staged && [h('p', h('strong', say('In the index'))), diff(staged)],
    !words.others.length && !files && !staged && h('p.muted', say('No content differs.')),
  ]));

  async function load() {
    if (element.open) draw(await get('journal/diff', { id }).catch((error) => ({ error })));
  }

  return { element, reload: () => isCheckpoint && load() };
}
