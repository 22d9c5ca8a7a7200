package gitagent.rehearsal;

import gitagent.contract.Effect;
import gitagent.contract.Step;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.patch.FileChange;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The lines below a step in a preview: the files and commits involved, and a graph of the result.
 */
final class EffectWords {
  private static final int FILES_LISTED = 30;
  private static final int COMMITS_DRAWN = 8;

  private EffectWords() {}

  /**
   * Adds the lines for an effect around the step's own detail, such as a message.
   *
   * @param result the shadow just after the step
   */
  static Step added(Step step, Effect effect, Repo result) {
    List<String> lines = new ArrayList<>();
    effect.committed().stream().limit(FILES_LISTED).map(FileChange::describe).forEach(lines::add);
    if (effect.committed().size() > FILES_LISTED) {
      lines.add("and " + (effect.committed().size() - FILES_LISTED) + " more");
    }
    Set<String> said = new HashSet<>();
    effect.committed().forEach(file -> said.addAll(List.of(file.path(), file.from())));
    list(lines, "conflicts: ", effect.conflicts().stream(), said);
    list(lines, "writes: ", changed(effect, true), said);
    list(lines, "removes: ", changed(effect, false), said);
    list(lines, "changes in the index: ", effect.index().keySet().stream(), said);
    if (!effect.left().isEmpty()
        && effect.made().isEmpty()
        && effect.conflicts().isEmpty()
        && effect.head().to().ref() != null) {
      lines.add(
          "leaves the branch: "
              + Words.list(effect.left().stream().map(Commit::oneLine).toList(), 10));
    }
    String own = String.join("\n", lines);
    String graph = graph(effect, result);
    String last = graph.substring(graph.lastIndexOf('\n') + 1);
    return step.detailed(
            Stream.of(own, step.detail(), graph)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n")))
        .graphing(graph)
        .owning(own)
        .owning(last.startsWith("and ") ? last : "");
  }

  private static Stream<RepoPath> changed(Effect effect, boolean present) {
    return effect.files().entrySet().stream()
        .filter(file -> file.getValue().changes() && file.getValue().to().isLeaf() == present)
        .map(Map.Entry::getKey);
  }

  private static void list(
      List<String> lines, String label, Stream<RepoPath> paths, Set<String> said) {
    List<String> names = paths.map(RepoPath::toString).filter(said::add).toList();
    if (!names.isEmpty()) {
      lines.add(label + Words.list(names, FILES_LISTED));
    }
  }

  /** The commits that moved branches gain, down to the first that they had already. */
  private static String graph(Effect effect, Repo result) {
    List<String> from =
        new ArrayList<>(effect.branchMoves().stream().map(Transition::from).toList());
    List<String> to = new ArrayList<>(effect.branchMoves().stream().map(Transition::to).toList());
    if (to.isEmpty() && !effect.made().isEmpty()) {
      from.addAll(Difference.commitOf(effect.head().from()));
      to.add(effect.made().get(0).hash());
    }
    if (to.isEmpty()) {
      return "";
    }
    int gained =
        Integer.parseInt(
            result
                .text(GitCommand.of("rev-list", "--count", "--stdin").revisions(to, from))
                .strip());
    boolean merges = effect.made().stream().anyMatch(commit -> commit.parents().size() > 1);
    int drawn = Math.min(COMMITS_DRAWN, gained + (gained == 0 || merges ? 2 : 1));
    String graph =
        result.text(
            GitCommand.of("log", "--graph", "--format=%h%d %s", "-" + drawn, "--stdin")
                .revisions(to, List.of()));
    return graph.lines().map(String::stripTrailing).collect(Collectors.joining("\n"))
        + (gained > drawn ? "\nand " + (gained - drawn) + " more" : "");
  }
}
