/** Commit messages: the repository's style, writing one from a diff, and judging one. */
@NullMarked
package gitagent.message;

import org.jspecify.annotations.NullMarked;
