package gitagent.tools.raw;

import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.git.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The verbs of git stash that change something. */
final class StashRules {
  private StashRules() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "stash push", "stash save" ->
          Rule.closed(
              "-m|--message= -u|--include-untracked -a|--all -k|--keep-index -S|--staged -q|--quiet",
              StashRules::push);
      case "stash pop" ->
          Rule.closed("--index -q|--quiet", run -> run.handTo("stash_pop", "stash", named(run)));
      case "stash drop" ->
          Rule.closed("-q|--quiet", run -> run.handTo("stash_drop", "stash", named(run)));
      case "stash apply" -> Rule.closed("--index -q|--quiet", StashRules::apply);
      case "stash clear" -> Rule.closed("", StashRules::clear);
      default -> null;
    };
  }

  private static String named(RawCall run) {
    String name = run.line().names(0, 1, "one stash").stream().findFirst().orElse("0");
    return name.matches("\\d{1,6}") ? "stash@{" + name + "}" : name;
  }

  private static Plan push(RawCall run) {
    GitLine line = run.line();
    run.requireNoOperation(Operation.BISECT);
    boolean saves = line.name().endsWith("save");
    List<String> paths = saves ? List.of() : run.pathspecs().fromRoot(line.all());
    List<String> rest = saves ? line.all() : paths;
    return run.changeFiles(
        Step.git("Stash uncommitted work", line.start().withIf(!rest.isEmpty(), "--").with(rest)),
        run.matchesOf(paths));
  }

  private static Plan apply(RawCall run) {
    run.requireNoOperation(Operation.BISECT);
    String name = named(run);
    run.repo().require(name);
    return run.change(Step.git("Apply " + name + " and keep it", run.line().start().with(name)));
  }

  private static Plan clear(RawCall run) {
    run.requireNoOperation(Operation.BISECT);
    return run.changeRefs(
        Step.git("Delete every stash", run.line().start().with(run.line().names(0, 0, "no name")))
            .rated(Risk.DESTRUCTIVE));
  }
}
