// The Changes panel: each changed file, with its diff.
import { act, get } from '../api.js';
import { diff } from '../diff.js';
import { button, byId, empty, fill, h, onChange, problem } from '../dom.js';

const OPEN_AT_FIRST = 6;
const SIDES = [
  ['conflicts', 'In conflict', ['Resolved']],
  ['staged', 'Staged', ['Unstage']],
  ['unstaged', 'Not staged', ['Discard', 'Stage']],
  ['untracked', 'Untracked', ['Stage']],
];
const LETTERS = { A: 'added', D: 'deleted', M: 'modified', T: 'retyped', U: 'conflict', '?': 'new' };

/** The files on show, kept across redraws so that what is open stays open. */
let files = new Map();

function file(side, { path, letter }, verbs, open) {
  const body = h('div');
  const draw = onChange((patch) => fill(body, patch.text
    ? diff(patch.text, { cut: patch.cut, named: true })
    : patch.message ? problem(patch) : h('p.note', 'No lines to show.')));
  const load = async () => details.open && draw(await get('diff', { side, path }).catch((error) => error));
  const summary = h('summary', { 'data-key': `${side} ${path}` },
    h('span.path', path), h(`span.kind.${LETTERS[letter] ?? 'modified'}`, LETTERS[letter] ?? letter));
  const details = h('details', { open, toggle: load }, summary, body);
  const actions = verbs.map((verb) => button('quiet', verb, () => act(verb.toLowerCase(), { path }),
    { 'aria-label': `${verb} ${path}`, 'data-key': `${verb} ${path}` }));
  return { element: h('div.file', details, h('div.actions', actions)), load };
}

const drawList = onChange((status) => {
  const before = files;
  files = new Map();
  const groups = SIDES.filter(([side]) => status[side].count).map(([side, title, verbs]) => {
    const { count, files: listed } = status[side];
    const elements = listed.map((entry) => {
      const key = `${side} ${entry.letter} ${entry.path}`;
      files.set(key, before.get(key) ?? file(side, entry, verbs, files.size < OPEN_AT_FIRST));
      return files.get(key).element;
    });
    return [h('h3', title, h('span.count', count)), elements,
      count > listed.length && h('p.note', `And ${count - listed.length} more. git status lists them all.`)];
  });
  fill(byId('work'),
    status.parked && h('p.warning', status.parked),
    groups.length ? groups : empty('Nothing to commit', 'The work tree matches the last commit.'));
});

export async function refresh(status) {
  const known = [...files.values()];
  drawList(status);
  // The status does not show a further edit to a file that had already changed.
  for (const each of known) if (each.element.isConnected) await each.load();
}
