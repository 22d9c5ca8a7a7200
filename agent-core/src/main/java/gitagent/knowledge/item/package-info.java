/** The six kinds of item as files: where each lives, and how it is read and checked. */
@NullMarked
package gitagent.knowledge.item;

import org.jspecify.annotations.NullMarked;
