// The commits that the panel lists, which are the graph's or a search's, read a page at a time.
import { get } from '../api.js';

const PAGE = 100, MOST_AT_ONCE = 2000;

export class Listing {
  commits = [];
  labels = {};
  head = null;
  more = false;

  /** Stands for the refs as they were at the last reading. It is null until the first has ended. */
  version = null;
  reading = false;
  error = null;
  #dropped = false;

  /** `search` is `{by, text}`, or null for the graph. */
  constructor(search = null) {
    this.search = search;
  }

  /** Reads the list again, down to the commit that ended it even if new ones have arrived above. */
  reread(version) {
    return this.#replace(version, async () => {
      const count = Math.max(PAGE, this.commits.length);
      const known = new Set(this.commits.map((commit) => commit.hash));
      const last = this.commits.at(-1)?.hash;
      let read = await this.#extend({ commits: [], labels: {}, more: true }, last ? count + PAGE : count);
      if (last && !read.commits.some((commit) => commit.hash === last)) read = await this.#extend(read, MOST_AT_ONCE);
      const end = Math.max(count, read.commits.findLastIndex((commit) => known.has(commit.hash)) + 1);
      return { ...read, commits: read.commits.slice(0, end), more: read.more || end < read.commits.length };
    });
  }

  /** Doubles the list, as far as one reply allows. */
  readMore() {
    return this.#replace(this.version, () => this.#extend(this, Math.min(MOST_AT_ONCE, this.commits.length)));
  }

  /** Makes a reading that is under way ask for no further page, which would stop a newer search. */
  drop() {
    this.#dropped = true;
  }

  async #replace(version, read) {
    this.reading = true;
    this.error = null;
    try {
      Object.assign(this, await read());
    } catch (error) {
      this.error = error;
    }
    this.version = version;
    this.reading = false;
  }

  async #extend({ commits, labels, head, more }, count) {
    const byHash = new Map(commits.map((commit) => [commit.hash, commit]));
    const end = commits.length + count;
    for (let skip = commits.length; skip < end && more && !this.#dropped; skip += MOST_AT_ONCE) {
      const page = await get(this.search ? 'search' : 'graph', { ...this.search, skip, count: Math.min(MOST_AT_ONCE, end - skip) });
      // If a ref has moved between two pages they overlap. The next poll notices, and reads all again.
      for (const commit of page.commits) byHash.set(commit.hash, commit);
      labels = { ...labels, ...page.labels };
      ({ head, more } = page);
    }
    return { commits: [...byHash.values()], labels, head, more };
  }
}
