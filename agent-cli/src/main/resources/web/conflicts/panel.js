// The top of the Changes panel while an operation has stopped.
import { get } from '../api.js';
import { byId, fill, h, onChange } from '../dom.js';
import { say } from '../labels.js';
import { arrange } from '../lists.js';
import { Drafts } from './drafts.js';
import { ConflictedFile } from './file.js';
import { operationCard } from './operation.js';
import { leftOver } from './left-over.js';

const OPEN_AT_FIRST = 4;
const bar = h('div');
const list = h('div');
const rest = h('div');
const unused = h('div');

/** The files on show, by path. Each keeps its element, so that typing in one goes on. */
let files = new Map();
let drafts;

const drawBar = onChange((stopped) => {
  fill(bar, stopped && operationCard(stopped));
  const more = stopped ? stopped.count - stopped.files.length : 0;
  fill(rest, more > 0 && h('p.note', say('{1} more will be listed as these are resolved.', more)));
});

function drawFiles(listed) {
  files = new Map(listed.map(({ path }) => [path, files.get(path) ?? new ConflictedFile(path, drafts)]));
  arrange(list, [...files.values()].map((file) => file.element));
  listed.forEach(({ path }, i) => (i < OPEN_AT_FIRST || drafts.hasTextIn(path)) && files.get(path).openOnce());
}

export async function refresh(status) {
  if (!drafts) {
    drafts = new Drafts(status.root);
    fill(byId('conflicts'), bar, unused, list, rest);
  }
  const stopped = status.operation || status.conflicts.count || status.parked ? await get('conflicts') : null;
  const listed = stopped?.files ?? [];
  drawBar(stopped && { ...stopped, files: listed.map(({ path }) => path) });
  drawFiles(listed);
  for (const { path, stamp } of listed) await files.get(path).refresh(stamp);
  await leftOver(unused, drafts, ({ path, key }) => files.get(path)?.mayShow(key));
}
