/** Questions about commits and files. */
@NullMarked
package gitagent.tools.inspect;

import org.jspecify.annotations.NullMarked;
