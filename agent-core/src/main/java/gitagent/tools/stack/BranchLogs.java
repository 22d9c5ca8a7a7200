package gitagent.tools.stack;

import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.tools.branch.Branches;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the reflogs say of which branch a commit was made on. */
final class BranchLogs {
  private static final String MOST_ENTRIES = "-20000";

  /** By a commit's hash, and also by its author, date and subject, which a rewrite keeps. */
  private final Map<String, List<String>> makers = new HashMap<>();

  BranchLogs(Repo repo, List<String> branches) {
    if (branches.size() < 2) {
      return;
    }
    GitCommand log =
        GitCommand.of(
                "log", "-g", "-z", MOST_ENTRIES, "--format=%H%n%ae %aI %s%n%gD%n%gs", "--stdin")
            .revisions(branches.stream().map(Branches.LOCAL::concat).toList(), List.of());
    repo.each(
        log,
        entry -> {
          String[] fields = entry.split("\n", 4);
          // A branch that was created at a commit, or only moved to it, did not make it.
          if (!fields[3].matches("(?s)(branch|reset|Branch): .*|.*: Fast-forward")) {
            String branch =
                fields[2].substring(Branches.LOCAL.length(), fields[2].lastIndexOf("@{"));
            Stream.of(fields[0], fields[1])
                .forEach(
                    key -> makers.computeIfAbsent(key, unused -> new ArrayList<>()).add(branch));
          }
        });
  }

  List<String> madeOn(String commit) {
    return makers.getOrDefault(commit, List.of());
  }

  /** The branches that made this commit or an earlier form of it. */
  List<String> firstMadeOn(Commit commit) {
    return madeOn(commit.email() + " " + commit.date() + " " + commit.subject());
  }
}
