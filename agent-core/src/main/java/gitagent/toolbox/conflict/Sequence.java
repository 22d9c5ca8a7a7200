package gitagent.toolbox.conflict;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.Failure;
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.loss.InTheWay;
import gitagent.loss.Losses;
import gitagent.tool.Loss;
import gitagent.tool.Scope;
import gitagent.tool.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Git's own notes on a rebase, an {@code am}, or a series of cherry-picks or reverts. */
record Sequence(Repo repo) {
  private static final Pattern COMMIT_LINE =
      Pattern.compile("^(?!exec |x )[a-z]+ (?:-[cC] )?([0-9a-f]{4,})\\b");

  /** The git command that continues or aborts the operation. */
  String command(Operation operation) {
    return read("rebase-apply/applying").isPresent() ? "am" : operation.id();
  }

  /**
   * An abort or a skip. It resets, and must not do so inside submodules, which no snapshot holds.
   */
  GitCommand resetting(Operation operation, String option) {
    return repo.config("submodule.recurse").isPresent()
        ? GitCommand.of("-c", "submodule.recurse=false", command(operation), option)
        : GitCommand.of(command(operation), option);
  }

  /** The commit that an abort goes back to, if the operation has moved HEAD. */
  Optional<String> start() {
    return read("rebase-merge/orig-head")
        .or(() -> read("rebase-apply/orig-head"))
        .or(() -> read("sequencer/head"))
        .or(() -> read("rebase-apply/applying").map(am -> "ORIG_HEAD"))
        .flatMap(repo::resolve);
  }

  /** The commit that the operation has been adding to. */
  Optional<String> onto() {
    return read("rebase-merge/onto")
        .or(() -> read("rebase-apply/onto"))
        .flatMap(repo::resolve)
        .or(this::start);
  }

  /** Adds to a step all that the rest of the sequence writes, overwrites and runs. */
  Step goingOn(Step step) {
    Scope ahead = ahead();
    List<String> ignored = InTheWay.of(repo, ahead.paths()).ignored();
    Step going = step.touching(ahead).losing(new InTheWay(List.of(), ignored).losses(repo));
    List<String> scripts = scripts();
    return scripts.isEmpty()
        ? going
        : going
            .reaching(Step.Reach.OUTSIDE)
            .showing(scripts)
            .detailed("It also runs:\n" + String.join("\n", scripts));
  }

  /** The commits that the branch of a rebase has gained while the rebase stood still. */
  List<Loss> gainedMeanwhile() {
    Optional<String> branch =
        read("rebase-merge/head-name").or(() -> read("rebase-apply/head-name"));
    return branch
        .map(repo.refs()::get)
        .map(tip -> Losses.commits(repo, tip, branch.stream().toList(), start().stream().toList()))
        .orElse(List.of());
  }

  /** The files that the remaining commits can write. */
  private Scope ahead() {
    List<String> commits = new ArrayList<>();
    for (String line : todo()) {
      Matcher commit = COMMIT_LINE.matcher(line);
      if (commit.find()) {
        commits.add(commit.group(1));
      }
    }
    Scope scope = Scope.trees(Stream.concat(start().stream(), onto().stream()).distinct().toList());
    return commits.isEmpty()
        ? scope
        : scope.plus(Scope.paths(Blobs.touchedBy(repo, commits, "--no-walk")));
  }

  /** The shell commands that the rest of a rebase will run. */
  private List<String> scripts() {
    return todo().stream()
        .filter(line -> line.startsWith("exec ") || line.startsWith("x "))
        .toList();
  }

  /** The commit that is being copied as it is, and not squashed into another. */
  Optional<String> copying() {
    boolean picks =
        read("rebase-merge/done")
            .flatMap(done -> done.lines().reduce((earlier, later) -> later))
            .filter(line -> line.startsWith("pick ") || line.startsWith("p "))
            .isPresent();
    return repo.resolve(picks ? "REBASE_HEAD" : "CHERRY_PICK_HEAD");
  }

  private List<String> todo() {
    return read("rebase-merge/git-rebase-todo")
        .or(() -> read("sequencer/todo"))
        .orElse("")
        .lines()
        .toList();
  }

  /** A file of git's directory, if it is there. */
  Optional<String> read(String name) {
    Path file = repo.layout().gitDir().resolve(name);
    try {
      return Files.exists(file)
          ? Optional.of(new String(Files.readAllBytes(file), UTF_8).strip())
          : Optional.empty();
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }
}
