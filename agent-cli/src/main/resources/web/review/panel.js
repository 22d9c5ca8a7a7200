// The Review panel: what the agent wants to learn, and the versions that were accepted.
import { get, post } from '../api.js';
import { diff } from '../diff.js';
import { badge, button, byId, empty, fill, h, onChange, plural, problem, when } from '../dom.js';

const KINDS = {
  memory: 'Memory', skill: 'Skills', workflow: 'Workflows', script: 'Scripts', automation: 'Automations', policy: 'Policy',
};
const RISKS = { low: 'good', medium: 'warn', high: 'bad' };
const opened = new Set();

/** The result of the last action, which outlives a redraw. */
const outcome = h('div.outcome', { role: 'status' });

function facts(change) {
  const rows = {
    Evidence: change.evidence,
    Confidence: change.confidence,
    Scope: change.scope,
    Checks: change.checks.length > 0 && change.checks.map((check) => h('div', check)),
    Approval: change.status !== 'candidate' && change.approval,
  };
  return h('dl', Object.entries(rows).map(([name, value]) => value && [h('dt', name), h('dd', value)]));
}

function contents(change) {
  return [
    facts(change),
    change.conflicts.length > 0 && h('p.warning', `Edited on both sides: ${change.conflicts.join(', ')}`),
    change.groups.map((group) => [
      h('h4', KINDS[group.kind] ?? group.kind),
      group.files.map((file) => h('div.item',
        h('p', h('span.path', file.path), h(`span.kind.${file.action}`, file.action), h('span.kind', file.scope)),
        diff(file.diff, { named: true, whole: true }))),
    ]),
  ];
}

async function decide(verb, body, done) {
  try {
    const reply = await post(`review/${verb}`, body);
    if (reply.ticket) return reply;
    fill(outcome, h('p.done', done));
  } catch (error) {
    fill(outcome, problem(error));
  }
  await refresh();
  outcome.scrollIntoView({ block: 'nearest' });
  return null;
}

/** A footer whose first buttons can give way to a second step. */
function footer(first) {
  const element = h('div.question', { tabindex: -1 });
  const start = () => {
    element.classList.remove('loss');
    fill(element, h('div.choices', first(second)));
  };
  const second = (title, text, label, action) => {
    element.classList.add('loss');
    fill(element, h('strong', title), h('p', text),
      h('div.choices', button('plain', 'Cancel', start), button('danger', label, action)));
    element.scrollIntoView({ block: 'nearest' });
  };
  start();
  return element;
}

const LATER = 'It applies from the next conversation.';

function candidate(change) {
  const { id } = change;
  const accept = async (second) => {
    // The server answers a high risk with a ticket, which only the second step can use.
    const reply = await decide('accept', { id }, `Accepted. ${LATER}`);
    if (!reply) return;
    second('This is a high-risk change',
      'It can run programs on this machine or loosen the rules. Accept it only if you have read all of it above.',
      'I have read it, accept',
      () => decide('accept', { id, ticket: reply.ticket }, `Accepted. ${LATER}`));
  };
  return h('article.change', heading('header', change), h('div.contents', contents(change)),
    footer((second) => [
      button('primary', 'Accept', () => accept(second)),
      button('plain', 'Reject', () => decide('reject', { id }, 'Rejected.')),
    ]));
}

function heading(tag, change) {
  return h(tag, { 'data-key': change.id },
    h('div', h('strong', change.reason),
      h('div.meta', h('code', change.id.slice(0, 7)), h('span', change.actor), when(change.time))),
    change.status === 'active' && badge('good', 'active'),
    badge(RISKS[change.risk] ?? 'plain', `${change.risk} risk`));
}

function version(change) {
  const { id } = change;
  const active = change.status === 'active';
  const label = active ? 'Roll back' : 'Go to this version';
  const body = h('div.contents');
  const go = async (second) => {
    // A move that is high risk comes back in full, with a ticket for one more step.
    const reply = await decide('rollback', { id }, `Done. ${LATER}`);
    if (!reply) return;
    fill(body, h('h4', reply.change.reason), contents(reply.change));
    second('This is a high-risk change',
      'It brings back a script or an automation, or loosens the rules. Go on only if you have read all of it above.',
      'I have read it, go on',
      () => decide('rollback', { id, ticket: reply.ticket }, `Done. ${LATER}`));
  };
  const toggle = () => {
    if (!details.open) return opened.delete(id);
    opened.add(id);
    fill(body, contents(change));
    fill(details.lastChild, body,
      footer((second) => button('plain', label, () => second(
        active ? 'Take this change back?' : 'Make this version the active one?',
        'The other versions stay in the list, so you can return to them.',
        label,
        () => go(second)))));
  };
  const details = h('details.change', { open: opened.has(id), toggle }, heading('summary', change), h('div'));
  return details;
}

const draw = onChange(({ candidates, versions, team_problem: teamProblem }) => {
  fill(byId('review'),
    outcome,
    teamProblem && h('p.warning', teamProblem),
    candidates.length > 0 && [h('h3', `${plural(candidates.length, 'change')} to review`), candidates.map(candidate)],
    versions.length > 0 && [h('h3', 'Versions'), versions.map(version)],
    !candidates.length && !versions.length && empty('Nothing to review',
      'Memories, skills, workflows and scripts that the agent or your team proposes wait here for your decision.'));
});

export async function refresh() {
  const review = await get('review');
  fill(byId('tab-review').lastChild, review.candidates.length);
  draw(review);
}
