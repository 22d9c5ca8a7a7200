// What the person can do in the present situation: a few chips above the field, and all of it on request.
import { act, get } from '../api.js';
import { button, byId, fill, h, set } from '../dom.js';
import { say } from '../labels.js';
import { append } from './chat.js';

const CHIPS = 3;
let suggestedFor;

const chip = ({ request, does }) => button('chip', request, () => act('ask', { text: request }), { title: does, 'data-key': request });

export async function showHelp() {
  const { suggestions } = await get('help');
  append(h('div.help',
    h('p', say('Here is what fits now:')),
    suggestions.map((suggestion) => [chip(suggestion), h('span.muted', suggestion.does)]),
    h('p.muted', say('You can also say it in your own words, or use the buttons in the panels.'))));
}

export async function suggest(status) {
  const situation = JSON.stringify([status, document.documentElement.lang]);
  if (situation === suggestedFor) return;
  const { suggestions } = await get('help');
  suggestedFor = situation;
  fill(byId('suggestions'), suggestions.slice(0, CHIPS).map(chip), button('chip', say('Help'), showHelp, { 'data-key': 'help' }));
}

set(byId('suggestions'), { 'aria-label': say('Suggestions') });
