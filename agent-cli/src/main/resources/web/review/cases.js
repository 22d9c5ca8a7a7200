// What the project's cases say about a candidate. The page only shows results, and never runs a case.
import { badge, fill, h, onChange } from '../dom.js';
import { say } from '../labels.js';

const verdict = ({ passed }) => (passed ? badge('good', say('passed')) : badge('bad', say('failed')));
const cost = ({ usage }) => say('Model calls: {1}, tokens: {2}', usage.calls, usage.input_tokens + usage.output_tokens);

function cell(result) {
  return h('td', result ? [verdict(result), h('div.meta', cost(result))] : h('div.meta', say('not run')));
}

function rows({ name, result, active }) {
  return [
    h('tr', h('th', { scope: 'row' }, name), cell(result), cell(active)),
    result?.why.length > 0 && h('tr.why', h('td', { colspan: 3 }, result.why.map((why) => h('div', why)))),
  ];
}

/** An element, and the function that draws a candidate's results in it. They can arrive at any time. */
export function caseResults() {
  const element = h('div.contents.cases', { hidden: true });
  const draw = onChange(({ results, command, problem }) => {
    element.hidden = !results.length && !problem;
    fill(element,
      h('h4', say('Cases')),
      problem && h('p.warning', problem),
      results.some(({ result }) => result) && h('table',
        h('tr', h('td'), h('th', { scope: 'col' }, say('With this change')), h('th', { scope: 'col' }, say('Active version'))),
        results.map(rows)),
      results.some(({ result }) => !result)
        && h('p', say('Some cases have not run on this change. Run this in a terminal:'), ' ', h('code', command)));
  });
  return { element, update: (change) => draw(change.cases) };
}
