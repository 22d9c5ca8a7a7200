/** Part of a file: choosing hunks and lines, and the versions that follow from a choice. */
@NullMarked
package gitagent.tools.part;

import org.jspecify.annotations.NullMarked;
