/** Finds the names, numbers and free text in a request. */
@NullMarked
package gitagent.interpret.reader.ground;

import org.jspecify.annotations.NullMarked;
