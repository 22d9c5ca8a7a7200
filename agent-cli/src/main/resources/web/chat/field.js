// The request field. What is typed in it outlives a reload.
import { byId } from '../dom.js';

export const field = byId('text');

export function setText(text) {
  field.value = text;
  edited();
}

/** Offers a request for the person to complete. It goes after whatever they have typed. */
export function draft(text) {
  setText(field.value.trim() ? `${field.value}\n${text}` : text);
  field.focus();
}

function edited() {
  sessionStorage.setItem('request', field.value);
  field.style.height = 'auto';
  if (field.value) field.style.height = `${field.scrollHeight}px`;
}

field.addEventListener('input', edited);
setText(sessionStorage.getItem('request') ?? '');
