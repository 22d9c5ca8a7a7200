// Sends what is typed: an answer to the card that waits, a command of the page, or a request.
import { act, toast } from '../api.js';
import { byId, fill, isComposing, set } from '../dom.js';
import { say } from '../labels.js';
import { speak } from '../language.js';
import { enlarge, openPanel } from '../tabs.js';
import { answerIn } from './answers.js';
import { requests, waitingCard } from './chat.js';
import { field, setText } from './field.js';
import { showHelp } from './help.js';

const COMMANDS = new Map([
  ['/undo', () => act('undo')],
  ['/redo', () => act('redo')],
  ['/clear', () => act('clear')],
  ['/checkpoint', () => act('checkpoint')],
  ['/journal', () => openPanel('journal')],
  ['/commit', () => openPanel('changes')],
  ['/state', () => openPanel('review')],
  ['/help', showHelp],
  ['help', showHelp],
  ['帮助', () => speak('chinese').then(showHelp)],
]);
let back = 0;

async function submit() {
  const text = field.value.trim();
  if (!text) return;
  const card = waitingCard();
  const answer = card && answerIn(text);
  const command = COMMANDS.get(text.toLowerCase());
  back = 0;
  setText('');
  if (answer) card.answerInWords(answer);
  else if (command) Promise.resolve(command()).catch(toast);
  else if (!(await act('ask', { text })) && !field.value) setText(text);
}

function recall(event) {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const recalled = back ? requests.at(-back) : '';
  if (!step || field.value !== recalled) return;
  event.preventDefault();
  back = Math.max(0, Math.min(requests.length, back + step));
  setText(back ? requests.at(-back) : '');
}

function keydown(event) {
  // In an input method, as for Chinese, Enter picks a word.
  if (isComposing(event)) return;
  if (event.key === 'Enter' && !event.shiftKey) {
    event.preventDefault();
    submit();
  } else if (event.key === 'Tab' && !event.shiftKey && !field.value && waitingCard()) {
    event.preventDefault();
    waitingCard().focusFirstChoice();
  }
  recall(event);
}

set(field, { keydown, 'aria-label': say('Your request'), placeholder: say('stash, switch to main, come back') });
byId('composer').addEventListener('submit', (event) => {
  event.preventDefault();
  submit();
});
for (const [id, label, click] of [
  ['send', say('Send')],
  ['stop', say('Stop'), () => act('stop')],
  ['clear', say('New conversation'), () => act('clear').then(() => field.focus())],
  ['open-chat', say('Conversation'), () => enlarge('chat')],
]) {
  fill(byId(id), label);
  set(byId(id), { click });
}
