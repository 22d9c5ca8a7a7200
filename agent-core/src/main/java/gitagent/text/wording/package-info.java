/** Words the English sentences of the source for the person who reads them. */
@NullMarked
package gitagent.text.wording;

import org.jspecify.annotations.NullMarked;
