/** Learning, and running workflows. */
@NullMarked
package gitagent.tools.state;

import org.jspecify.annotations.NullMarked;
