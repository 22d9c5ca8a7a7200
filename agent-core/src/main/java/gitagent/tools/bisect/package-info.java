/** Finding the first bad commit, by a command in a scratch checkout or by hand. */
@NullMarked
package gitagent.tools.bisect;

import org.jspecify.annotations.NullMarked;
