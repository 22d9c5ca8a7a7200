/** The commit command. */
@NullMarked
package gitagent.cli.commit;

import org.jspecify.annotations.NullMarked;
