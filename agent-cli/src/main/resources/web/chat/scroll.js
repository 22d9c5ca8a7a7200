// Keeps the newest part of the conversation in view, unless the person has scrolled away to read.
import { byId } from '../dom.js';

const scroller = byId('scroller');
let following = true;
let placedAt = 0;

const waitingPlan = () => scroller.querySelector('.plan:has(> .question.approve:not([hidden]))');

/** A card that is taller than the view shows its start, since its buttons stay in view anyway. */
export function keepInView(always = false) {
  following ||= always;
  if (!following) return;
  const card = waitingPlan();
  const start = card?.previousElementSibling?.querySelector('.readings') ? card.previousElementSibling : card;
  scroller.scrollTop = start ? start.offsetTop - 8 : scroller.scrollHeight;
  placedAt = scroller.scrollTop;
  markHiddenRest();
}

/** Nobody should approve a plan without knowing that it goes on below. */
function markHiddenRest() {
  const card = waitingPlan();
  card?.classList.toggle('goes-on', card.getBoundingClientRect().bottom > scroller.getBoundingClientRect().bottom + 4);
}

scroller.addEventListener('scroll', () => {
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 80;
  following = atEnd || Math.abs(scroller.scrollTop - placedAt) < 2;
  markHiddenRest();
});
new ResizeObserver(() => keepInView()).observe(scroller);
