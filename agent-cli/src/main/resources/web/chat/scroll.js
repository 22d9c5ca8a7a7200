// Keeps the newest part of the conversation in view, unless the person has scrolled away to read.
import { byId } from '../dom.js';

const scroller = byId('scroller');
let following = true;
let placedAt = 0;

/** A card that is taller than the view shows its start, since its buttons stay in view anyway. */
export function keepInView(always = false) {
  following ||= always;
  if (!following) return;
  const waiting = scroller.querySelector('.plan:has(> .question.approve:not([hidden]))');
  scroller.scrollTop = waiting ? waiting.offsetTop - 8 : scroller.scrollHeight;
  placedAt = scroller.scrollTop;
}

scroller.addEventListener('scroll', () => {
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 80;
  following = atEnd || Math.abs(scroller.scrollTop - placedAt) < 2;
});
new ResizeObserver(() => keepInView()).observe(scroller);
