/** Makes the reader's model from its examples. It runs in the build and is not shipped. */
@NullMarked
package gitagent.interpret.reader.training;

import org.jspecify.annotations.NullMarked;
