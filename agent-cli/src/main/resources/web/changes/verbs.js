// What can be done to a change: each verb's tool, and its words for a file, a hunk and some lines.
import { say } from '../labels.js';

const STAGE = {
  tool: 'stage_files',
  labels: { file: say('Stage'), hunk: say('Stage hunk'), lines: say('Stage lines') },
  file: (path) => say('Stage {1}', path),
  hunk: (path, number) => say('Stage hunk {1} of {2}', number, path),
  lines: (path) => say('Stage the selected lines of {1}', path),
};

const UNSTAGE = {
  tool: 'unstage_files',
  labels: { file: say('Unstage'), hunk: say('Unstage hunk'), lines: say('Unstage lines') },
  file: (path) => say('Unstage {1}', path),
  hunk: (path, number) => say('Unstage hunk {1} of {2}', number, path),
  lines: (path) => say('Unstage the selected lines of {1}', path),
};

const DISCARD = {
  tool: 'discard_changes',
  labels: { file: say('Discard'), hunk: say('Discard hunk'), lines: say('Discard lines') },
  file: (path) => say('Discard {1}', path),
  hunk: (path, number) => say('Discard hunk {1} of {2}', number, path),
  lines: (path) => say('Discard the selected lines of {1}', path),
};

/** A merge or a switch moves the commit that is recorded for a submodule, and leaves its checkout behind. */
const UPDATE = {
  call: (path) => ['run_git', { args: ['submodule', 'update', '--', path] }],
  labels: { file: say('Update') },
  file: (path) => say('Check out the recorded commit of {1}', path),
};

/** The verbs of a row, with the usual one last. */
export function verbsOf({ side, kind }) {
  if (side === 'staged') return [UNSTAGE];
  return { repository: [], submodule: [UPDATE, STAGE] }[kind] ?? [DISCARD, STAGE];
}
