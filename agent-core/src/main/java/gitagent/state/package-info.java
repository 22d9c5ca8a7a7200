/** What the agent has learnt, and a team's workflows and policy, versioned with JGit. */
@NullMarked
package gitagent.state;

import org.jspecify.annotations.NullMarked;
