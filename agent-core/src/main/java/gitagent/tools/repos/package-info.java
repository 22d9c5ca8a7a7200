/** Many repositories at once. */
@NullMarked
package gitagent.tools.repos;

import org.jspecify.annotations.NullMarked;
