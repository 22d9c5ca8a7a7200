/** What the agent has learnt, and a team's workflows and policy, versioned with JGit. */
@NullMarked
package gitagent.knowledge;

import org.jspecify.annotations.NullMarked;
