// The page's language. The server keeps it, so that its sentences and all tabs agree.
import { act } from './api.js';
import { byId, fill, reword } from './dom.js';
import { setWordings } from './labels.js';

const root = document.documentElement;

export const speak = (language) => act('language', { language });

export function showLanguage({ language, labels }) {
  root.lang = language;
  setWordings(labels);
  reword();
  // The button names the other language in that language, for whoever cannot read this one.
  fill(byId('language'), language === 'zh' ? 'English' : '中文');
}

/** Until somebody has typed or chosen, the browser's language is the best guess. */
export function guessLanguage(eventsSoFar) {
  const known = eventsSoFar.some(({ type }) => ['request', 'labels', 'cleared'].includes(type));
  if (!known && navigator.language.startsWith('zh')) speak('chinese');
}

byId('language').addEventListener('click', () => speak(root.lang === 'zh' ? 'english' : 'chinese'));
