/** Git's patches, parsed as they stream by, so that their size never decides our memory. */
@NullMarked
package gitagent.patch;

import org.jspecify.annotations.NullMarked;
