// What a proposed or accepted change to the agent's state holds.
import { diff } from '../diff.js';
import { badge, h, when } from '../dom.js';
import { say } from '../labels.js';

const KINDS = {
  memory: say('Memory'), skill: say('Skills'), workflow: say('Workflows'),
  script: say('Scripts'), automation: say('Automations'), policy: say('Policy'),
};
const RISKS = { low: ['good', say('low risk')], medium: ['warn', say('medium risk')], high: ['bad', say('high risk')] };
const ACTIONS = { added: say('added'), changed: say('changed'), removed: say('removed') };
const CHECKS = {
  'schemas passed': say('schemas passed'), 'references passed': say('references passed'),
  'secrets passed': say('secrets passed'), 'memories passed': say('memories passed'),
};
const CONFIDENCES = new Map([['low', say('low')], ['medium', say('medium')], ['high', say('high')]]);
const SCOPES = { user: say('all projects'), project: say('this project') };

function facts(change) {
  const rows = [
    [say('Evidence'), change.evidence],
    [say('Machine'), change.machine],
    [say('Signature'), change.signature],
    [say('Confidence'), CONFIDENCES.get(change.confidence) ?? change.confidence],
    [say('Scope'), change.scope && change.scope.split(' and ').map((scope) => h('div', SCOPES[scope]))],
    [say('Checks'), change.checks.length > 0 && change.checks.map((check) => h('div', CHECKS[check] ?? check))],
    [say('Approval'), change.status !== 'candidate' && change.approval],
  ];
  return h('dl', rows.map(([name, value]) => value && [h('dt', name), h('dd', value)]));
}

export function contents(change) {
  return [
    facts(change),
    change.conflicts.length > 0 && h('p.warning', say('Edited on both sides: {1}. Removed lines are yours, and added lines theirs.',  change.conflicts.join(', '))),
    change.groups.map((group) => [
      h('h4', KINDS[group.kind] ?? group.kind),
      group.files.map((file) => h('div.item',
        h('p', h('span.path', file.path), h(`span.kind.${file.action}`, ACTIONS[file.action]), h('span.kind', SCOPES[file.scope])),
        diff(file.diff, { named: true, whole: true }))),
    ]),
  ];
}

/** Every file that a move between versions changes. A high risk shows each one whole. */
export function listing(edits, whole) {
  const place = (edit) => (edit.held ? say('accepted, not yet active') : edit.project);
  return h('div.listing', edits.map((edit) => h('div.item',
    h('p', h('span.path', edit.path), h(`span.kind.${edit.action}`, ACTIONS[edit.action]),
      [SCOPES[edit.scope], place(edit)].map((words) => words && h('span.kind', words))),
    whole || edit.action === 'changed' || edit.kind === 'policy'
      ? diff(edit.diff, { named: true, whole: true })
      : edit.words && h('div.words', edit.words))));
}

export function heading(change) {
  return [
    h('div', h('strong', change.reason),
      h('div.meta', h('code', change.id.slice(0, 7)), h('span', change.actor), when(change.time))),
    change.status === 'active' && badge('good', say('active')),
    badge(...RISKS[change.risk]),
  ];
}
