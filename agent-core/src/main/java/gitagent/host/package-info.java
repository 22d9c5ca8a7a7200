/** What the machine gives the core, and all that differs between Linux, macOS and Windows. */
@NullMarked
package gitagent.host;

import org.jspecify.annotations.NullMarked;
