// The only module that talks to the server.
import { byId, fill, problem } from './dom.js';

const token = new URLSearchParams(location.search).get('token') ?? '';
const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
const GONE = {
  code: 'offline',
  message: 'The server does not answer.',
  hint: 'Run git-agent serve again, and open the address that it prints.',
};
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

export const post = (path, body = {}) => call(path, { method: 'POST', body: JSON.stringify(body) });

/** Posts, and says whether the server took it. A refusal shows above the request field. */
export async function act(path, body) {
  const toast = byId('toast');
  toast.hidden = true;
  clearTimeout(toastTimer);
  try {
    await post(path, body);
    return true;
  } catch (error) {
    fill(toast, problem(error));
    toast.hidden = false;
    toastTimer = setTimeout(() => (toast.hidden = true), 10000);
    return false;
  }
}

/** Starts a request of tool calls, each `[tool, args]`. The words name it in the conversation and the journal. */
export const run = (words, ...calls) =>
  act('run', { words: String(words), calls: calls.map(([tool, args = {}]) => ({ tool, args })) });

/** Delivers the conversation so far, and then each event as it happens. */
export function listen(onEvent) {
  const source = new EventSource(`/api/events?${new URLSearchParams({ token })}`);
  const banner = byId('offline');
  source.onmessage = (message) => onEvent(JSON.parse(message.data));
  source.onopen = () => (banner.hidden = true);
  source.onerror = () => {
    fill(banner, `${GONE.message} ${GONE.hint}`);
    banner.hidden = false;
  };
}
