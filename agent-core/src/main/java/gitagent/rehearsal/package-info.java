/** Runs a plan on a throw-away shadow of the repository, and reads off what it does and loses. */
@NullMarked
package gitagent.rehearsal;

import org.jspecify.annotations.NullMarked;
