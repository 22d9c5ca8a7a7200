// An inline form, whose typed text is kept until its request has been carried out.
import { runToEnd } from '../api.js';
import { button, h, isComposing } from '../dom.js';
import { say } from '../labels.js';

export const field = (words, control) => h('label.history-field', h('span', words), control);

export const tick = (words, name, checked) => h('label.history-tick', h('input', { type: 'checkbox', name, checked }), words);

// A draft is found again only through its commit and in this tab, so leaving with one on show asks first.
addEventListener('beforeunload', (event) => {
  const forms = [...document.querySelectorAll('.history-form')];
  if (forms.some((form) => sessionStorage.getItem(form.dataset.draft) !== null)) event.preventDefault();
});

export class InlineForm {
  #key;
  #texts;

  /**
   * `key` names the draft, which outlasts the form and a reload. `request` is given the form's
   * controls by name, and gives the words and the call to run.
   */
  constructor(key, { title, fields, verb, request }, close) {
    this.#key = `draft ${key}`;
    const submit = async (event) => {
      event.preventDefault();
      const sent = this.#draft();
      // Whatever was typed while the plan waited is not part of it, and so must stay.
      if (!(await runToEnd(...request(this.element.elements))) || sent !== this.#draft()) return;
      sessionStorage.removeItem(this.#key);
      close(this);
    };
    const keydown = (event) => {
      if (event.key !== 'Enter') return;
      if (isComposing(event)) {
        event.preventDefault();
      } else if (event.ctrlKey || event.metaKey) {
        event.preventDefault();
        this.element.requestSubmit();
      }
    };
    const input = () => sessionStorage.setItem(this.#key, this.#draft());
    this.element = h('form.history-form', { 'aria-label': title, 'data-draft': this.#key, autocomplete: 'off', submit, keydown, input },
      fields,
      h('div.choices', h('button.primary', { type: 'submit' }, verb), button('plain', say('Close'), () => close(this))));
    this.#texts = [...this.element.querySelectorAll('textarea, input[type=text]')];
    JSON.parse(sessionStorage.getItem(this.#key))?.forEach((text, i) => (this.#texts[i].value = text));
  }

  #draft() {
    return JSON.stringify(this.#texts.map((control) => control.value));
  }

  hasDraft() {
    return sessionStorage.getItem(this.#key) !== null;
  }

  focus() {
    this.element.elements[0].focus();
  }
}
