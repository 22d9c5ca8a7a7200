/** Fetching, pulling and pushing. */
@NullMarked
package gitagent.tools.remote;

import org.jspecify.annotations.NullMarked;
