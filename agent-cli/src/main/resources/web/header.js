// The header: where the repository stands, what runs unasked, and the buttons that reach a remote.
import { act, run } from './api.js';
import { badge, button, byId, fill, h, onChange } from './dom.js';
import { say } from './labels.js';

const UNASKED = {
  local_writes: say('Always approving local changes'),
  writes: say('Approving all but losses'),
  everything: say('Approving everything, losses too'),
};
const OPERATIONS = {
  merge: say('merge under way'),
  rebase: say('rebase under way'),
  'cherry-pick': say('cherry-pick under way'),
  revert: say('revert under way'),
  bisect: say('bisect under way'),
  'stash-pop': say('stash pop under way'),
};

function position({ branch, head_commit: head, operation, upstream, has_remote: hasRemote, stash_count: stashes }) {
  return [
    h('span.ref.current', { id: 'branch', title: branch }, branch ?? say('detached at {1}', head.slice(0, 7))),
    operation && badge('destructive', OPERATIONS[operation] ?? operation),
    branch && hasRemote && !upstream && badge('plain', say('no upstream')),
    stashes > 0 && badge('plain', stashes === 1 ? say('1 stash') : say('{1} stashes', stashes)),
  ];
}

function consent({ dry_run: dryRun, unasked, always }) {
  const words = UNASKED[unasked] ?? (always && UNASKED.local_writes);
  return [
    dryRun && badge('warn', say('dry run')),
    words && h('span.unasked', words, button('quiet', say('Turn off'), () => act('ask-first'), { 'data-key': 'ask-first' })),
  ];
}

function remote({ has_remote: hasRemote, upstream, ahead, behind }) {
  const control = (tool, label, title, count) =>
    button('plain', [label, count > 0 && [' ', h('span.count', count)]], () => run(label, [tool]), { id: tool, title, 'data-key': tool });
  return hasRemote && [
    control('fetch', say('Fetch'), say('See what is new on the remote, and change nothing here')),
    control('pull', say('Pull'), behind ? say('{1} behind {2}', behind, upstream) : say('Bring in what is new on the upstream'), behind),
    control('push', say('Push'), ahead ? say('{1} ahead of {2}', ahead, upstream) : say('Publish this branch'), ahead),
    control('sync', say('Sync'), say('Update the main branch, and rebase your branches onto it')),
  ];
}

export const drawHeader = onChange((status) => {
  const changed = status.changes.staged.count + status.changes.unstaged.count + status.conflicts.count;
  document.title = `${status.name} · git-agent`;
  fill(byId('repo'), h('span', { title: status.root }, status.name));
  fill(byId('position'), position(status), consent(status));
  fill(byId('remote'), remote(status));
  fill(byId('model'), status.model ?? say('No model'));
  fill(byId('model-line'), status.model
    ? say('{1} reads your requests.', status.model)
    : say('No model is set. Everyday requests are understood without one, on this machine.'));
  fill(byId('tab-changes').lastChild, changed);
});
