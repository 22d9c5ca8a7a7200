/** Fetching, pulling and pushing. */
@NullMarked
package gitagent.toolbox.remote;

import org.jspecify.annotations.NullMarked;
