/** The state's git repository. No other package sees JGit. */
@NullMarked
package gitagent.state.store;

import org.jspecify.annotations.NullMarked;
