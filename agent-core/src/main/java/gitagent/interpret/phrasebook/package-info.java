/** Understands everyday requests in English and Chinese from a table, with no model. */
@NullMarked
package gitagent.interpret.phrasebook;

import org.jspecify.annotations.NullMarked;
