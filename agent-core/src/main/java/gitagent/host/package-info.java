/** What the machine gives the core: variables, per-user folders, programs and cancellation. */
@NullMarked
package gitagent.host;

import org.jspecify.annotations.NullMarked;
