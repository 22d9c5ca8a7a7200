// The request field, with earlier requests under the arrow keys and suggestions that fit the status.
import { act } from '../api.js';
import { requests, waitingCard } from './chat.js';
import { button, byId, fill, onChange } from '../dom.js';

const field = byId('text');
const SLASH = { '/undo': 'undo', '/redo': 'redo', '/clear': 'clear' };
let back = 0;

function setText(text) {
  field.value = text;
  resize();
}

function resize() {
  field.style.height = 'auto';
  field.style.height = `${field.scrollHeight}px`;
}

async function submit() {
  const text = field.value.trim();
  const card = waitingCard();
  if (!text) return;
  back = 0;
  setText('');
  if (card && /^(n|no|否|不)$/i.test(text)) {
    card.answer('no');
  } else if (card && /^(y|yes|是|好|同意)$/i.test(text)) {
    // What drops work or overrules a finding takes its own button.
    if (card.question.kind === 'approve') card.answer('yes');
    else card.focus();
  } else if (!(await (Object.hasOwn(SLASH, text) ? act(SLASH[text]) : act('ask', { text }))) && !field.value) {
    setText(text);
  }
}

function recall(event) {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const recalled = back ? requests.at(-back) : '';
  if (!step || field.value !== recalled) return;
  event.preventDefault();
  back = Math.max(0, Math.min(requests.length, back + step));
  setText(back ? requests.at(-back) : '');
}

const drawSuggestions = onChange((texts) =>
  fill(byId('suggestions'), texts.map((text) => button('chip', text, () => act('ask', { text }), { 'data-key': text }))));

export function suggest(status) {
  const dirty = status.staged.count + status.unstaged.count + status.untracked.count > 0;
  const { operation, conflicts } = status;
  const named = ['merge', 'rebase', 'cherry-pick', 'revert'].includes(operation);
  const texts = operation
    ? [conflicts.count ? 'show the conflicts' : named && `continue the ${operation}`, named && `abort the ${operation}`]
    : [
        dirty && 'commit my changes',
        dirty && 'stash',
        !dirty && status.stash_count > 0 && 'pop the stash',
        status.behind > 0 && 'pull',
        status.ahead > 0 && 'push',
        'list branches',
        status.head_commit && 'show the last 5 commits',
      ];
  drawSuggestions(texts.filter(Boolean).slice(0, 4));
}

field.addEventListener('input', resize);
field.addEventListener('keydown', (event) => {
  // In an input method, as for Chinese, Enter picks a word.
  if (event.isComposing) return;
  if (event.key === 'Enter' && !event.shiftKey) {
    event.preventDefault();
    submit();
  }
  recall(event);
});
byId('composer').addEventListener('submit', (event) => {
  event.preventDefault();
  submit();
});
byId('stop').addEventListener('click', () => act('stop'));
byId('clear').addEventListener('click', () => act('clear').then(() => field.focus()));
