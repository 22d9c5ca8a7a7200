// The words that answer a card. Any others are a new request.
const WORDS = {
  yes: /^(y|yes|yeah|yep|ok|okay|sure|approve|confirm|go|go ahead|do it|是|是的|对|好|好的|好吧|行|可以|同意|确认|确定|执行)$/,
  no: /^(n|no|nope|cancel|decline|stop|don['’]?t|never mind|否|不|不是|不要|不行|不用|取消|拒绝|算了)$/,
  always: /^(a|always|总是|一律同意)$/,
};

/** Gives 'yes', 'no' or 'always', if every part of the text says the same, as in "OK, go ahead!". */
export function answerIn(text) {
  const parts = text.normalize('NFKC').toLowerCase().split(/[,.!。]|\b(?:please|thanks)\b|谢谢/).map((part) => part.trim()).filter(Boolean);
  return parts.length ? Object.keys(WORDS).find((answer) => parts.every((part) => WORDS[answer].test(part))) : undefined;
}
