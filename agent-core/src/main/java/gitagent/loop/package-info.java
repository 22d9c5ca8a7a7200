/** A conversation: think, act, observe, within a limit of model calls. */
@NullMarked
package gitagent.loop;

import org.jspecify.annotations.NullMarked;
