/** Tags and releases. */
@NullMarked
package gitagent.tools.release;

import org.jspecify.annotations.NullMarked;
