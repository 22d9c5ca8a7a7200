/** The registered repositories. */
@NullMarked
package gitagent.cli.repos;

import org.jspecify.annotations.NullMarked;
