// The keys that work anywhere on the page.
import { act } from './api.js';
import { isRunning, waitingCard } from './chat/chat.js';
import { field } from './chat/field.js';
import { byId, fill, h, isComposing, isTextField } from './dom.js';
import { say } from './labels.js';
import { openPanel, PANEL_NAMES } from './tabs.js';

document.addEventListener('keydown', (event) => {
  if (isComposing(event) || event.defaultPrevented) return;
  const numbered = PANEL_NAMES[/^Digit(\d)$/.exec(event.code)?.[1] - 1];
  const typing = isTextField(event.target);
  const plain = !event.altKey && !event.ctrlKey && !event.metaKey;
  if (event.key === 'Escape') {
    if (waitingCard()) waitingCard().answer('no');
    else if (isRunning()) act('stop');
  } else if (event.key === '/' && plain && !typing) {
    event.preventDefault();
    field.focus();
  } else if (event.altKey && !event.ctrlKey && numbered && !(typing && /[#@|[\]{}]/.test(event.key))) {
    // The exception is for keyboards that type those signs with Alt and a digit.
    event.preventDefault();
    openPanel(numbered, true);
  } else if (plain && /^\S$/u.test(event.key) && waitingCard()?.hasFocus()) {
    // The letter follows the focus, so words can answer a card that a button has brought up.
    field.focus();
  }
});

fill(byId('keys'), [
  ['/', say('type')],
  ['↑', say('earlier request')],
  ['Esc', say('decline or stop')],
  ['Alt 1–4', say('panels')],
].map(([key, does]) => h('span', h('kbd', key), ' ', does)));
