/** Where the state lives, and the plain files built from it that every request can read quickly. */
@NullMarked
package gitagent.knowledge.disk;

import org.jspecify.annotations.NullMarked;
