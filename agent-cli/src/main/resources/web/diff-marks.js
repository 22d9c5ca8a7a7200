// Says in plain words what a diff's header says of its file.
import { say } from './labels.js';

const MODES = { 100755: say('executable'), 120000: say('symbolic link'), 160000: say('submodule') };

/** Each mark is [kind, words]. */
export function marks(header) {
  const after = (start) => header.find((line) => line.startsWith(start))?.slice(start.length);
  const [added, deleted, mode] = ['new file mode ', 'deleted file mode ', 'new mode '].map(after);
  const [renamed, copied] = ['rename from ', 'copy from '].map(after);
  const special = MODES[added ?? deleted] ?? (/ 1[26]0000$/.test(after('index ')) && MODES[after('index ').slice(-6)]);
  // These are the ids of the empty file in SHA-1 and in SHA-256.
  const empty = (added || deleted) && /(^|\.\.)(e69de29|473a0f4)/.test(after('index '));
  return [
    added && ['added', say('added')],
    deleted && ['deleted', say('deleted')],
    renamed && ['renamed', say('renamed from {1}', renamed)],
    copied && ['copied', say('copied from {1}', copied)],
    empty && ['empty-file', say('empty file')],
    after('Binary files ') && ['binary', say('binary file')],
    special && ['mode', special],
    mode && ['mode', mode === '100755' ? say('made executable') : say('no longer executable')],
  ].filter(Boolean);
}

/** The name that a renamed or copied file has now. */
export const newName = (header) => header.map((line) => /^(?:rename|copy) to (.*)/s.exec(line)?.[1]).find(Boolean);
