/** What the loop needs of a language model, whichever provider stands behind it. */
@NullMarked
package gitagent.llm;

import org.jspecify.annotations.NullMarked;
