// The only module that talks to the server.
import { byId, fill, problem } from './dom.js';
import { say } from './labels.js';

const token = new URLSearchParams(location.search).get('token') ?? '';
const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
const GONE = { code: 'offline', message: say('The server does not answer.') };
let toastTimer;

/** Gives the reply's JSON, or throws its {code, message, hint}. */
async function call(path, options) {
  let response, json;
  try {
    response = await fetch(`/api/${path}`, { headers, ...options });
    json = await response.json();
  } catch {
    throw GONE;
  }
  if (!response.ok) throw json.error;
  return json;
}

export const get = (path, query = {}) => call(`${path}?${new URLSearchParams(query)}`);

export const post = (path, body = {}) =>
  call(path, { method: 'POST', body: JSON.stringify(body) }).finally(() => document.dispatchEvent(new Event('posted')));

/** Shows a refusal above the request field for a while. With none, it takes the last one away. */
export function toast(error) {
  const element = byId('toast');
  clearTimeout(toastTimer);
  element.hidden = !error;
  if (!error) return;
  fill(element, problem(error));
  toastTimer = setTimeout(toast, 10000);
}

/** Posts, and says whether the server took it. */
export async function act(path, body) {
  toast();
  try {
    await post(path, body);
    return true;
  } catch (error) {
    toast(error);
    return false;
  }
}

/** Starts a request of tool calls, each `[tool, args]`. The words name it in the conversation and the journal. */
export const run = (words, ...calls) =>
  act('run', { words: String(words), calls: calls.map(([tool, args = {}]) => ({ tool, args })) });

/** As `run`, but waits for the request's end, and says whether it was carried out. */
export function runToEnd(words, ...calls) {
  const text = String(words);
  const listening = new AbortController();
  const on = (type, listener) => document.addEventListener(type, ({ detail }) => listener(detail), { signal: listening.signal });
  return new Promise((resolve) => {
    on('request-started', (request) => request.text === text && on('request-ended', (end) => resolve(end.exit_code === 0 && end.changed)));
    run(text, ...calls).then((taken) => taken || resolve(false));
  }).finally(() => listening.abort());
}
