package gitagent.knowledge.review;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the three refs stand, for one project.
 *
 * @param teamProblem why the project's {@code .git-agent/} could not become a candidate
 */
public record ReviewOverview(
    @Nullable String active,
    @Nullable String main,
    List<StateChange> candidates,
    @Nullable String teamProblem) {}
