/** Differences as git reports them, streamed so that their size never decides our memory. */
@NullMarked
package gitagent.diff;

import org.jspecify.annotations.NullMarked;
