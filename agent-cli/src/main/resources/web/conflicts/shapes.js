// Plain words for each kind of conflict that has no lines to choose between.
import { h } from '../dom.js';
import { say } from '../labels.js';

/** A short name for the file's row, and what happened. */
const SHAPES = {
  mended: () => [say('mended'), say('No conflict markers are left. This is how the file now differs from the last commit.')],
  stray_marker: (view) => [say('stray marker'), say('Line {1} has a conflict marker without the rest of its set. Remove it in an editor, or use one side’s whole file.', view.stray_line)],
  too_large: () => [say('too large'), say('This file is too large to show. Take one side of every conflict, or mend it in an editor and mark it resolved.')],
  binary: () => [say('binary file'), say('The two sides have different versions of this binary file, which cannot be combined.')],
  link: () => [say('link'), say('The two sides disagree about this symbolic link.')],
  submodule: () => [say('submodule'), say('The two sides want this submodule at different commits.')],
  unmergeable: () => [say('whole file'), say('Git does not merge this file line by line. Use one side, or mend it in an editor and mark it resolved.')],
  missing: () => [say('missing'), say('Both sides have this file, but it has been removed from the work tree. Marking it resolved deletes it.')],
  deleted_by_mine: () => [say('changed and deleted'), say('Your side deleted this file, and their side changed it.')],
  deleted_by_theirs: () => [say('changed and deleted'), say('Your side changed this file, and their side deleted it.')],
  renamed_by_mine: () => [say('renamed and deleted'), say('Your side gave the file this name, and their side deleted it.')],
  renamed_by_theirs: () => [say('renamed and deleted'), say('Their side gave the file this name, and your side deleted it.')],
  only_mine: () => [say('only in mine'), say('Only your side has this file. Their side named it or its folder differently, or has something else in its place.')],
  only_theirs: () => [say('only in theirs'), say('Only their side has this file. Your side named it or its folder differently, or has something else in its place.')],
  gone: () => [say('old name'), say('Both sides moved this file away, so neither has it under this name.')],
};

export function shapeName(view) {
  if (view.shape !== 'lines') return SHAPES[view.shape](view)[0];
  return view.open === 1 ? say('1 conflict') : say('{1} conflicts', view.open);
}

function whole({ link, commit, size }) {
  if (link != null) return say('A link to {1}', link);
  return commit ? say('At commit {1}', commit.slice(0, 7)) : say('A file of {1} bytes', size.toLocaleString('en'));
}

export function explanation(view) {
  const side = (name, title) => h(`div.version.${name}`, h('h4', title), h('p', whole(view[name])));
  return [
    h('p.happened', SHAPES[view.shape](view)[1]),
    view.mine && h('div.versions', side('mine', say('Mine')), side('theirs', say('Theirs'))),
  ];
}
