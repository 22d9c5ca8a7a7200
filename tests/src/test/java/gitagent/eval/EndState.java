package gitagent.eval;

import gitagent.testing.Sandbox;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A repository and its remote, without what two right answers may differ in: dates, hashes, and
 * messages that the request left open. Stashes are only counted, since git puts unrelated staged
 * files in the stash of one path.
 */
final class EndState {
  private static final String SCRIPT =
      """
      history() {
        git for-each-ref --format='%(refname) %(objecttype)' refs/heads refs/tags | while read -r ref type; do
          echo "$ref $type"
          git log --topo-order --format='%T %ae%nmessage %s' "$ref" --
        done
      }
      git symbolic-ref -q HEAD || git rev-parse 'HEAD^{tree}'
      history
      git stash list --format=stash%n
      git config --local --get-regexp '^(branch|user|remote|pull|push)\\.' | sort
      git ls-files --stage
      git rev-parse -q --verify MERGE_HEAD^{tree} || true
      find . -name .git -prune -o -type f -exec cksum {} + | sort
      cd ../origin.git
      history
      """;

  private final Set<String> oldMessages;
  private final String request;

  /** Messages count if the repository had them at the start, or the request spells them out. */
  EndState(Sandbox start, String request) {
    oldMessages =
        start.git("log", "--all", "--reflog", "--format=%s").lines().collect(Collectors.toSet());
    this.request = request;
  }

  String of(Sandbox box) {
    return box.sh(SCRIPT).lines().filter(this::counts).collect(Collectors.joining("\n"));
  }

  private boolean counts(String line) {
    String message = line.replaceFirst("^message ", "");
    return message.equals(line) || oldMessages.contains(message) || request.contains(message);
  }
}
