// One conflicted file. All the choices in it go into one plan.
import { get, run } from '../api.js';
import { diff } from '../diff.js';
import { button, fill, h, problem } from '../dom.js';
import { say } from '../labels.js';
import { arrange } from '../lists.js';
import { Part, partKey } from './part.js';
import { explanation, shapeName } from './shapes.js';

/** What the choices may take of a request's 64 KB. */
const MOST_BYTES = 56_000;

/** For each way to settle a whole file, its button and the words of its request. */
const WAYS = {
  keep: (path) => [say('Keep the file'), say('Keep {1}', path)],
  delete: (path) => [say('Delete it'), say('Delete {1}', path)],
  mine: (path) => [say('Use mine'), say('Use my version of {1}', path)],
  theirs: (path) => [say('Use theirs'), say('Use their version of {1}', path)],
  all_mine: (path) => [say('All mine'), say('Take mine for every conflict of {1}', path)],
  all_theirs: (path) => [say('All theirs'), say('Take theirs for every conflict of {1}', path)],
  as_it_is: (path) => [say('Mark resolved'), say('Mark {1} resolved', path)],
};

const fits = (choices) => new Blob([JSON.stringify(choices)]).size <= MOST_BYTES;

export class ConflictedFile {
  #kind = h('span.kind');
  #about = h('div');
  #list = h('div');
  #footer = h('footer.choices');
  #parts = new Map();
  #view = null;
  #stamp = null;
  #loadedFor = null;
  #opened = false;

  constructor(path, drafts) {
    Object.assign(this, { path, drafts });
    this.element = h('details.conflicted', { 'data-path': path, toggle: () => this.refresh(this.#stamp) },
      h('summary', h('span.path', path), this.#kind), this.#about, this.#list, this.#footer);
  }

  /** Only once, so that a file which the person has closed stays closed. */
  openOnce() {
    this.element.open ||= !this.#opened;
    this.#opened = true;
  }

  /** Whether a draft has its conflict here, or may have once the file has been read. */
  mayShow(key) {
    return !this.#view || this.#parts.has(key);
  }

  async refresh(stamp) {
    this.#stamp = stamp;
    if (stamp === this.#loadedFor || !(this.element.open || this.#view)) return;
    this.#loadedFor = stamp;
    try {
      const view = await get('conflict', { path: this.path });
      const patch = view.shape === 'mended' ? await get('diff', { side: 'conflicts', path: `:/${this.path}` }) : { text: view.change };
      if (stamp === this.#loadedFor) this.#draw(view, patch);
    } catch (error) {
      this.#loadedFor = null;
      // A file that has just been resolved leaves the list at the next refresh.
      if (!['not_found', 'offline'].includes(error.code)) fill(this.#about, problem(error));
    }
  }

  #draw(view, patch) {
    this.#view = view;
    fill(this.#kind, shapeName(view));
    fill(this.#about,
      view.shape !== 'lines' && explanation(view),
      patch.text && h('div.detail', { tabindex: 0 }, diff(patch.text, { cut: patch.cut, named: true })));
    const keys = view.parts.map((part) => partKey(this.path, part));
    // A part that stays is not drawn again, so its field keeps the caret and what can be undone.
    this.#parts = new Map(view.parts.map((part, i) =>
      [keys[i], this.#parts.get(keys[i]) ?? new Part(this.path, part, this.drafts, () => this.#drawFooter())]));
    arrange(this.#list, [...this.#parts.values()].map((part) => part.element));
    view.parts.forEach((part, i) => this.#parts.get(keys[i]).move(part));
    this.#drawFooter();
  }

  #settle(words, args) {
    // If the file has changed in a way that its stamp missed, the refusal is followed by a fresh look.
    this.#loadedFor = null;
    return run(words, ['resolve_conflict', { path: `:/${this.path}`, seen: this.#view.version, ...args }]);
  }

  #drawFooter() {
    const { shape, open, parts, ways } = this.#view;
    const chosen = [...this.#parts.values()].map((part) => part.choice()).filter(Boolean);
    const sent = chosen.reduce((some, choice) => (fits([...some, choice]) ? [...some, choice] : some), []);
    const words = say('Apply my choices to {1}', this.path);
    const whole = Object.keys(WAYS).filter((way) => ways[way]).map((way) => {
      const [label, request] = WAYS[way](this.path);
      const style = shape === 'mended' ? 'primary' : shape === 'lines' ? 'quiet' : 'plain';
      return button(style, label, () => this.#settle(request, ways[way]), { 'data-key': way, title: request, 'aria-label': request });
    });
    fill(this.#footer,
      shape === 'lines' && [
        button(sent.length ? 'primary' : 'plain', say('Apply'), () => this.#settle(words, { choices: sent }),
          { 'data-key': 'apply', 'aria-label': words, disabled: !sent.length }),
        h('span.note.tally', say('{1} of {2} chosen', chosen.length, open)),
      ],
      whole,
      sent.length < chosen.length && h('p.warning', sent.length
        ? say('These choices are too long to send together. Apply takes {1} now, and the rest stay here.', sent.length)
        : say('This text is too long to send from the page. Copy it into the file with an editor.')),
      open > parts.length && h('p.note', say('{1} more will be listed as these are resolved.', open - parts.length)));
  }
}
