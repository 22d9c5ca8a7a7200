// One changed file: its name, its buttons and, once it is opened, its diff.
import { get, run } from '../api.js';
import { diff } from '../diff.js';
import { button, fill, h, problem } from '../dom.js';
import { say } from '../labels.js';
import { LinePicker } from './line-picker.js';
import { verbsOf } from './verbs.js';

const KINDS = {
  added: say('added'),
  deleted: say('deleted'),
  modified: say('modified'),
  renamed: say('renamed'),
  retyped: say('type changed'),
  submodule: say('submodule'),
  folder: say('new folder'),
  repository: say('repository'),
};
const NOTES = {
  submodule: say('Only the commit that a submodule points to is staged here. Update checks out the recorded one instead.'),
  repository: say('This folder is a git repository of its own, so it is left alone.'),
};

/** The server may have been started in a subfolder, and this says that a path is from the root. */
export const rooted = (path) => `:/${path}`;

export class FileRow {
  #body = h('div');
  #details;
  #entry;
  #target;
  #picker;
  /** The diff that is drawn, and the stamp that the row had when that was asked for. */
  #shown = null;
  #stamp = null;
  #more = false;
  #asked = 0;

  constructor(entry, open) {
    const { side, path, from, kind } = (this.#entry = entry);
    this.#target = { side, path: rooted(path), ...(from && { from: rooted(from) }) };
    const isNew = side === 'untracked' && kind === 'added';
    const summary = h('summary',
      from && h('span.path.from', from, ' → '),
      h('span.path', path, ['folder', 'repository'].includes(kind) && '/'),
      h(`span.kind.${kind}`, isNew ? say('new') : KINDS[kind]));
    this.#details = h('details', { open: open && kind !== 'folder', toggle: () => this.load() }, summary, this.#body);
    this.element = h('div.file', this.#details, h('div.actions', verbsOf(entry).map((verb) =>
      button('quiet', verb.labels.file, () => this.#take(verb, verb.file(path)), { 'aria-label': verb.file(path) }))));
  }

  update(entry) {
    this.#entry = entry;
  }

  /** With the version of the diff on show, so that the tool refuses if that is no longer the file's. */
  #take(verb, words, numbers) {
    const version = this.#details.open ? this.#shown?.version : null;
    this.#stamp = null;
    run(words, verb.call?.(this.#entry.path) ?? [verb.tool, { row: { ...this.#target, version, ...numbers } }]);
  }

  /** Fetches the diff if it is open and may have changed. A folder's stamp does not tell what is inside it. */
  async load() {
    const { stamp, kind } = this.#entry;
    if (!this.#details.open || (stamp === this.#stamp && !['submodule', 'folder'].includes(kind))) return;
    this.#stamp = stamp;
    const asked = ++this.#asked;
    const patch = await get('changes/diff', { ...this.#target, ...(this.#more && { more: true }) }).catch((error) => ({ error }));
    if (asked !== this.#asked) return;
    if (patch.error) {
      this.#stamp = null;
      if (!this.#shown) fill(this.#body, problem(patch.error));
    } else if (patch.text !== this.#shown?.text || patch.version !== this.#shown.version) {
      this.#draw(patch);
    }
  }

  #draw(patch) {
    const { path, kind } = this.#entry;
    const { text, cut, divisible } = (this.#shown = patch);
    const picker = divisible ? new LinePicker(text, path, verbsOf(this.#entry), this.#take.bind(this), this.#picker) : null;
    this.#picker = picker;
    const more = () => {
      this.#more = true;
      this.#stamp = null;
      this.load();
    };
    const lines = text && kind !== 'repository' && diff(text, {
      cut,
      named: true,
      said: [kind],
      more: !this.#more && more,
      atLeast: this.#body.querySelectorAll('.line').length + 1,
      decorate: picker?.decorate.bind(picker),
    });
    const note = NOTES[kind] ?? this.#note(lines?.firstChild, divisible);
    fill(this.#body, lines?.firstChild && lines, note && h('p.note', note), picker?.bar);
  }

  #note(hasLines, divisible) {
    const { path, kind } = this.#entry;
    if (!hasLines && path.includes('\uFFFD')) return say('The name of this file is not UTF-8, so its lines cannot be shown.');
    if (!hasLines) return kind === 'renamed' ? say('The content is the same.') : say('No lines to show.');
    return kind === 'renamed' && !divisible && this.#shown.text.includes('\n@@ ')
      && say('A rename is taken whole. Once it is staged, you can unstage some of its lines.');
  }
}
