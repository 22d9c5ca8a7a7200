// What a person has chosen or typed for each conflict and has not applied yet. It outlives a reload.

export class Drafts {
  #name;
  #all;

  /** Takes the repository's root, since another one may be served at this address later. */
  constructor(root) {
    this.#name = `conflicts ${root}`;
    this.#all = new Map(JSON.parse(sessionStorage.getItem(this.#name)));
    window.addEventListener('beforeunload', (event) => this.all().some((draft) => draft.text) && event.preventDefault());
  }

  /** Each is `{key, path, take, text}`. `take` is a side or 'text', and the text stays whichever it is. */
  all() {
    return [...this.#all.values()];
  }

  get(key) {
    return this.#all.get(key) ?? {};
  }

  hasTextIn(path) {
    return this.all().some((draft) => draft.path === path && draft.text);
  }

  update(key, path, changes) {
    this.#all.set(key, { ...this.get(key), key, path, ...changes });
    this.#save();
  }

  remove(key) {
    this.#all.delete(key);
    this.#save();
  }

  #save() {
    try {
      sessionStorage.setItem(this.#name, JSON.stringify([...this.#all]));
    } catch {
      // The storage is full. The drafts are still in this page, and leaving it asks first.
    }
  }
}
