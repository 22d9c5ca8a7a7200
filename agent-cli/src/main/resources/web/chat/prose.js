// The little of Markdown that replies use: code blocks, code spans and bold. The rest stays as typed.
import { h, inline } from '../dom.js';
import { diff } from '../diff.js';

export function prose(text) {
  return text
    .replaceAll('\r\n', '\n')
    .split(/^```.*\n?/m)
    .map((part, i) => (i % 2 ? diff(part) : part.trim() && h('p', inline(part.trim()))));
}
