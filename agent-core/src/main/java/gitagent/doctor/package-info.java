/** Checks Java, git, the settings and the model, and says what to fix. */
@NullMarked
package gitagent.doctor;

import org.jspecify.annotations.NullMarked;
