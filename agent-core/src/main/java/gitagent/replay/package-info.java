/** Runs cases under versions of the agent's state, to compare them or to find a bad one. */
@NullMarked
package gitagent.replay;

import org.jspecify.annotations.NullMarked;
