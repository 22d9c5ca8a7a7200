package gitagent.tools.stack;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.tools.branch.Branches;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the reflogs say of which branch a commit was made on. */
final class BranchLogs {
  private static final String MOST_ENTRIES = "-20000";

  private final Map<String, List<String>> makers = new HashMap<>();

  BranchLogs(Repo repo, List<String> branches) {
    if (branches.size() < 2) {
      return;
    }
    GitCommand log =
        GitCommand.of("log", "-g", "-z", MOST_ENTRIES, "--format=%H %gD %gs", "--stdin")
            .revisions(branches.stream().map(Branches.LOCAL::concat).toList(), List.of());
    repo.each(
        log,
        entry -> {
          String[] fields = entry.split(" ", 3);
          // A branch that was created at a commit, or only moved to it, did not make it.
          if (!fields[2].matches("(?s)(branch|reset|Branch): .*|.*: Fast-forward")) {
            makers
                .computeIfAbsent(fields[0], unused -> new ArrayList<>())
                .add(
                    fields[1]
                        .substring(0, fields[1].lastIndexOf("@{"))
                        .replaceFirst("^" + Branches.LOCAL, ""));
          }
        });
  }

  List<String> madeOn(String commit) {
    return makers.getOrDefault(commit, List.of());
  }
}
