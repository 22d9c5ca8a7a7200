/** What the reader has learned, and the features that it judges by. */
@NullMarked
package gitagent.interpret.reader.learned;

import org.jspecify.annotations.NullMarked;
