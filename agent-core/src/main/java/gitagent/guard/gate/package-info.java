/** Looks at what is about to be committed or pushed, for secrets, large files and markers. */
@NullMarked
package gitagent.guard.gate;

import org.jspecify.annotations.NullMarked;
