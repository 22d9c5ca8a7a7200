// The page's own words, in the conversation's language. What is on show follows a change of language.
let wordings = {};

/** Words that `h` and `fill` accept wherever they accept a string. */
export class Label {
  constructor(english, values) {
    this.english = english;
    this.values = values;
  }

  toString() {
    const wording = Object.hasOwn(wordings, this.english) ? wordings[this.english] : this.english;
    return wording.replace(/\{(\d)\}/g, (hole, number) => this.values[number - 1]);
  }
}

/** A label, with {1} and {2} for its values. The English must be a literal, so that a test can find it. */
export const say = (english, ...values) => new Label(english, values);

export function setWordings(given) {
  wordings = given;
}
