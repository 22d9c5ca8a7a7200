// Which panel is open, and which half of a narrow screen is the large one.
import { byId, fill, h } from './dom.js';
import { say } from './labels.js';

const TITLES = { changes: say('Changes'), history: say('History'), journal: say('Journal'), review: say('Review') };
export const PANEL_NAMES = Object.keys(TITLES);
let shown;

export const shownPanel = () => shown;

/** Gives a narrow screen to 'chat' or to 'side'. A wide one always shows both. */
export function enlarge(half) {
  document.body.dataset.large = half;
}

export function openPanel(name, focus = false) {
  shown = name;
  for (const each of PANEL_NAMES) {
    byId(each).hidden = each !== name;
    byId(`tab-${each}`).ariaSelected = each === name;
    byId(`tab-${each}`).tabIndex = each === name ? 0 : -1;
  }
  if (focus) byId(`tab-${name}`).focus();
  enlarge('side');
  document.dispatchEvent(new Event('panel-opened'));
}

fill(byId('tabs'), PANEL_NAMES.map((name, i) => {
  const keydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) openPanel(PANEL_NAMES.at((i + step) % PANEL_NAMES.length), true);
  };
  const attributes = { id: `tab-${name}`, role: 'tab', type: 'button', 'aria-controls': name, click: () => openPanel(name), keydown };
  return h('button', attributes, TITLES[name], ' ', h('span.count'));
}));
