/** Automations: which are due, and the one line that the system's scheduler runs. */
@NullMarked
package gitagent.knowledge.schedule;

import org.jspecify.annotations.NullMarked;
