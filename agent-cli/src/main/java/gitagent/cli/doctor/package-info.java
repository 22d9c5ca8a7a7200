/** The doctor command. */
@NullMarked
package gitagent.cli.doctor;

import org.jspecify.annotations.NullMarked;
