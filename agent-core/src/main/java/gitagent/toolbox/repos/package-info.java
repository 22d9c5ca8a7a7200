/** Many repositories at once. */
@NullMarked
package gitagent.toolbox.repos;

import org.jspecify.annotations.NullMarked;
