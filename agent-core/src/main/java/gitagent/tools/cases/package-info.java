/** The tool behind "keep that as a test". */
@NullMarked
package gitagent.tools.cases;

import org.jspecify.annotations.NullMarked;
