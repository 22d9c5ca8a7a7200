// Follows the conversation by short requests. A browser allows six connections to one server, so a
// stream for each tab would leave none for anything else.
import { get } from './api.js';
import { byId, fill } from './dom.js';
import { say } from './labels.js';

const BUSY_MS = 80, IDLE_MS = 800;
const GONE = say('The server does not answer. Start it again in its terminal, and open the new address that it prints.');
const RESTARTED = say('The server was started again. Open the new address that it printed.');

/** Delivers the events so far and then each new batch, sooner while `isBusy` says that more will come. */
export function follow(onEvents, isBusy) {
  let seen = 0, timer, asking = false, again = false;
  const ask = async () => {
    again = asking;
    if (asking) return;
    asking = true;
    clearTimeout(timer);
    const news = await get('news', { after: seen }).catch((error) => ({ error }));
    asking = false;
    byId('offline').hidden = !news.error;
    if (news.error) fill(byId('offline'), news.error.code === 'not_allowed' ? RESTARTED : GONE);
    try {
      if (news.events) {
        seen = news.last;
        onEvents(news.events);
      }
    } finally {
      timer = setTimeout(ask, again ? 0 : isBusy() && !news.error ? BUSY_MS : IDLE_MS);
    }
  };
  document.addEventListener('posted', ask);
  document.addEventListener('visibilitychange', ask);
  ask();
}
