/** The learned reader, which guesses at what the phrasebook cannot read. */
@NullMarked
package gitagent.interpret.reader;

import org.jspecify.annotations.NullMarked;
