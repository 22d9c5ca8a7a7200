/** Questions about commits and files. */
@NullMarked
package gitagent.toolbox.inspect;

import org.jspecify.annotations.NullMarked;
