// What can be done from a commit: each action's button, its form if it needs one, and its call.
import { h } from '../dom.js';
import { say } from '../labels.js';
import { field, tick } from './form.js';

export const short = (hash) => hash.slice(0, 7);

const nameInput = () => h('input', { type: 'text', name: 'ref', required: true, spellcheck: 'false', autocapitalize: 'off' });
const messageInput = (attributes) => h('textarea', { name: 'message', rows: 3, ...attributes });
const given = (control) => (control.value.trim() ? control.value : undefined);
const squashMessage = () =>
  field(say('Message of the joined commit'), messageInput({ placeholder: say('Leave it empty to have one written for you') }));

function rewordForm({ hash, message, words }) {
  const text = messageInput({ required: true, rows: Math.min(14, message.split('\n').length + 2) });
  text.value = message;
  return {
    fields: field(say('Message'), text),
    verb: say('Reword'),
    request: () => [words, ['reword_commit', { ref: hash, message: text.value, whole: true }]],
  };
}

function moveForm({ hash, facts }) {
  const { earlier, later, branches } = facts();
  const option = (kind, target, words) => h('option', { value: `${kind} ${target}` }, words);
  const group = (label, options) => options.length > 0 && h('optgroup', { label }, options);
  const name = nameInput();
  const naming = field(say('Name of the new branch'), name);
  const change = () => (naming.hidden = name.disabled = where.selectedIndex > 0);
  const where = h('select', { change },
    option('to', '', say('To a new branch')),
    group(say('Later on this branch'), later.map((it) => option('after', it.hash, say('After {1} {2}', short(it.hash), it.subject)))),
    group(say('Earlier on this branch'), earlier.map((it) => option('before', it.hash, say('Before {1} {2}', short(it.hash), it.subject)))),
    group(say('Another branch'), branches.map((branch) => option('to', branch, say('To {1}', branch)))));
  const request = () => {
    const [kind, chosen] = where.value.split(' ');
    const target = chosen || name.value.trim();
    const words = {
      to: say('Move {1} to {2}', short(hash), target),
      before: say('Move {1} before {2}', short(hash), short(target)),
      after: say('Move {1} after {2}', short(hash), short(target)),
    };
    return [words[kind], ['move_commits', { refs: [hash], [kind]: target }]];
  };
  return { fields: [field(say('Where to'), where), naming], verb: say('Move'), request };
}

/**
 * By the name under which the server offers them. `words` takes the short hash. An action has a
 * `tool` to call at once, or a `form` that is built from `{hash, message, words, facts}`.
 */
export const ACTIONS = {
  reword: { name: say('Reword'), words: (at) => say('Reword {1}', at), form: rewordForm },
  squash_into_parent: {
    name: say('Squash into parent'),
    words: (at) => say('Squash {1} into its parent', at),
    form: ({ hash, words }) => ({
      fields: squashMessage(),
      verb: say('Squash'),
      request: ({ message }) => [words, ['squash_commits', { ref: hash, message: given(message) }]],
    }),
  },
  squash_with_newer: {
    name: say('Squash with newer'),
    words: (at) => say('Squash {1} with all newer commits', at),
    form: ({ words, facts }) => ({
      fields: squashMessage(),
      verb: say('Squash'),
      request: ({ message }) => [words, ['squash_commits', { count: facts().newer + 1, message: given(message) }]],
    }),
  },
  move: { name: say('Move'), words: (at) => say('Move {1}', at), form: moveForm },
  revert: { name: say('Revert'), words: (at) => say('Revert {1}', at), tool: 'revert_commit' },
  cherry_pick: { name: say('Cherry-pick'), words: (at) => say('Cherry-pick {1}', at), tool: 'cherry_pick' },
  branch: {
    name: say('Branch from here'),
    words: (at) => say('Branch from {1}', at),
    form: ({ hash }) => ({
      fields: [field(say('Name of the new branch'), nameInput()), tick(say('Switch to it'), 'go', true)],
      verb: say('Create branch'),
      request: ({ ref, go }) => [
        say('Create the branch {1} at {2}', ref.value.trim(), short(hash)),
        ['create_branch', { name: ref.value.trim(), start: hash, switch: go.checked }],
      ],
    }),
  },
  tag: {
    name: say('Tag'),
    words: (at) => say('Tag {1}', at),
    form: ({ hash }) => ({
      fields: [field(say('Name of the tag'), nameInput()), field(say('Message, if you want one'), messageInput({ rows: 2 }))],
      verb: say('Create tag'),
      request: ({ ref, message }) => [
        say('Tag {1} as {2}', short(hash), ref.value.trim()),
        ['create_tag', { name: ref.value.trim(), ref: hash, message: given(message) }],
      ],
    }),
  },
};
