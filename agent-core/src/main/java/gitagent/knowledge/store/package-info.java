/** The state's git repository. No other package sees JGit. */
@NullMarked
package gitagent.knowledge.store;

import org.jspecify.annotations.NullMarked;
