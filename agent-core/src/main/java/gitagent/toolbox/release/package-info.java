/** Tags and releases. */
@NullMarked
package gitagent.toolbox.release;

import org.jspecify.annotations.NullMarked;
