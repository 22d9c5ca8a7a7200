/** The tools: one small file for each, grouped by git noun. */
@NullMarked
package gitagent.tools;

import org.jspecify.annotations.NullMarked;
