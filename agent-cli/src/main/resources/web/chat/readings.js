// What a request was taken to mean, with its other readings as buttons.
import { act } from '../api.js';
import { button, h } from '../dom.js';
import { say } from '../labels.js';

let offered = [];
let buttons = null;

/** The server takes a reading's number as a request. */
export function readings(all, shown) {
  offered = all;
  const choice = (words, i) => i + 1 !== shown && button('chip', words, () => act('ask', { text: String(i + 1) }));
  buttons = all.length > 1 ? h('div.readings', h('span.muted', say('Or did you mean:')), all.map(choice)) : null;
  return h('div.reply', h('p', say('I read this as: {1}.', all[shown - 1])), buttons);
}

/** The buttons hold only until the next request. This gives that request's words, for its number. */
export function closeReadings(request) {
  const words = (/^[1-9]$/.test(request) && offered[request - 1]) || request;
  buttons?.remove();
  offered = [];
  return words;
}
