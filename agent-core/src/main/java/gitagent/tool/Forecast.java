package gitagent.tool;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the earlier calls of a plan will have done.
 *
 * @param branch the branch that will be checked out; null if detached
 * @param previous the branch that the plan will have left, if it switches
 * @param tools the earlier changing calls, in order
 */
public record Forecast(@Nullable String branch, @Nullable String previous, List<String> tools) {
  public Forecast after(String tool, @Nullable String landsOn) {
    List<String> all = Stream.concat(tools.stream(), Stream.of(tool)).toList();
    return landsOn == null || landsOn.equals(branch)
        ? new Forecast(branch, previous, all)
        : new Forecast(landsOn, branch, all);
  }
}
