/** Keeps one person's state the same on several machines, through a git remote. */
@NullMarked
package gitagent.knowledge.sync;

import org.jspecify.annotations.NullMarked;
