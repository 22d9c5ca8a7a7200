/** Learning, and running workflows. */
@NullMarked
package gitagent.toolbox.state;

import org.jspecify.annotations.NullMarked;
