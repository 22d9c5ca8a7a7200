/** The tools: one small file for each, grouped by git noun. */
@NullMarked
package gitagent.toolbox;

import org.jspecify.annotations.NullMarked;
