// Light or dark. The colours follow the system until the person picks the other.
import { byId, fill } from './dom.js';
import { say } from './labels.js';

const system = matchMedia('(prefers-color-scheme: dark)');

function paint() {
  const theme = localStorage.getItem('theme') ?? (system.matches ? 'dark' : 'light');
  document.documentElement.dataset.theme = theme;
  fill(byId('theme'), theme === 'dark' ? say('Light') : say('Dark'));
}

byId('theme').addEventListener('click', () => {
  const other = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
  if (system.matches === (other === 'dark')) localStorage.removeItem('theme');
  else localStorage.setItem('theme', other);
  paint();
});
system.addEventListener('change', paint);
paint();
