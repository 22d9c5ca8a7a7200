package gitagent.tools.raw;

import gitagent.contract.Action;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.IndexListing;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.journal.snapshot.CheckoutAction;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.SubmoduleFiles;
import gitagent.rehearsal.InnerRepository;
import gitagent.text.Words;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.IndexWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Submodules. No snapshot holds work that is inside one, so none may be lost. */
final class SubmoduleRules {
  private static final String GITMODULES = ".gitmodules";

  private SubmoduleRules() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "submodule init", "submodule sync" ->
          Rule.closed("--recursive -q|--quiet", SubmoduleRules::register);
      case "submodule update" ->
          Rule.closed(
              "--init --recursive --remote --depth= --checkout -q|--quiet", SubmoduleRules::update);
      case "submodule add" ->
          Rule.closed("-b|--branch= --name= --depth= -q|--quiet", SubmoduleRules::add);
      case "submodule deinit" -> Rule.closed("--all -f|--force -q|--quiet", SubmoduleRules::deinit);
      default -> null;
    };
  }

  private static List<String> paths(RawCall run) {
    return run.pathspecs().fromRoot(run.line().all());
  }

  private static Plan register(RawCall run) {
    List<String> paths = paths(run);
    GitCommand command = run.line().start().withIf(!paths.isEmpty(), "--").with(paths);
    return run.change(
        Step.git("Copy the submodules' URLs to the config", command).reaching(Step.Reach.OUTSIDE));
  }

  private static Plan update(RawCall run) {
    GitLine line = run.line();
    List<String> paths = paths(run);
    Set<RepoPath> chosen = Set.copyOf(run.allOf(paths));
    Set<RepoPath> edited = DirtyPaths.of(run.repo()).edited();
    Map<RepoPath, ObjectId> moving = new TreeMap<>();
    IndexListing.scan(
        run.repo(),
        Set.of(),
        row -> {
          if (row.isSubmodule()
              && chosen.contains(row.path())
              && (line.has("--remote")
                  || edited.contains(row.path())
                  || !InnerRepository.isAt(run.repo(), row.path(), row.entries().get(0).id()))) {
            moving.put(row.path(), row.entries().get(0).id());
          }
        });
    // With --remote, where a submodule goes is not known beforehand.
    moving.forEach(
        (path, commit) ->
            InnerRepository.requireNothingLost(
                run.repo(), path, line.has("--remote") ? null : commit, line.has("--recursive")));
    // Without --checkout, submodule.NAME.update may name a command.
    return run.change(
        Step.git("Check out the submodules", line.start("--checkout").with("--").with(paths))
            .reaching(Step.Reach.OUTSIDE));
  }

  private static Plan add(RawCall run) {
    List<String> names = run.line().names(1, 2, "a URL, and perhaps a path");
    RemoteRules.requirePlainUrl(names.get(0));
    String path =
        names.size() == 2
            ? names.get(1)
            : names.get(0).replaceAll("(/?\\.git)?/*$|^.*[/:](?=[^/.])", "");
    String place = run.pathspecs().fromRoot(path.startsWith("/") ? path : "./" + path);
    Step step =
        CheckoutAction.step(
            "Add the submodule " + place,
            List.of(PartKey.of(PartKind.SUBMODULE, RepoPath.of(place))),
            run.line().start().with("--", names.get(0), place));
    return run.change(step.tried(Trial.IMPOSSIBLE.with(List.of(RepoPath.of(GITMODULES)))));
  }

  private static Plan deinit(RawCall run) {
    List<String> paths = paths(run);
    if (paths.isEmpty() != run.line().has("--all")) {
      throw run.line().usage("either a submodule's path or --all");
    }
    List<RepoPath> submodules = among(run, paths);
    if (submodules.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "There is no submodule" + (paths.isEmpty() ? "." : " at " + Words.list(paths, 10) + "."),
          "`git submodule status` lists them.");
    }
    return run.change(
        CheckoutAction.step(
            "Empty the submodule " + Words.list(submodules, 10) + ", keeping its history",
            requireRemovable(run, submodules),
            run.line().startWithout("--all").paths(RepoPath.names(submodules))));
  }

  /** The submodules that pathspecs match. */
  static List<RepoPath> among(RawCall run, List<String> pathspecs) {
    return List.copyOf(
        IndexListing.rows(
                run.repo(),
                IndexListing.COMMAND.with("--").with(pathspecs),
                IndexListing.Row::isSubmodule)
            .keySet());
  }

  /** The part of {@code git rm} that removes submodules. A shadow's stand-ins cannot be removed. */
  static Step remove(RawCall run, List<RepoPath> submodules) {
    Repo repo = run.repo();
    RepoPath list = RepoPath.of(GITMODULES);
    if (repo.status().unstaged().contains(list)) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "Removing a submodule edits and stages " + GITMODULES + ", which has unstaged edits.",
          "Stage or stash them first.");
    }
    List<String> names = RepoPath.names(submodules);
    GitCommand config = GitCommand.of("config", "--file", GITMODULES);
    List<GitCommand> standIn = new ArrayList<>(IndexWriter.update(submodules, "--force-remove"));
    // A shadow may lack the file so far, but its index has it.
    String entries =
        repo.attempt(
                GitCommand.of(
                    "config",
                    "--blob",
                    ":" + GITMODULES,
                    "-z",
                    "--get-regexp",
                    "^submodule\\..*\\.path$"))
            .out();
    for (String entry : entries.split("\0", -1)) {
      String[] pair = entry.split("\n", 2);
      if (pair.length == 2 && names.contains(pair[1])) {
        standIn.add(config.with("--remove-section", pair[0].replaceFirst("\\.path$", "")));
        standIn.addAll(IndexWriter.update(List.of(list)));
      }
    }
    return CheckoutAction.step(
            "Remove the submodule "
                + Words.list(names, 10)
                + ", keeping its history in git's directory",
            requireRemovable(run, submodules),
            run.line().start().paths(names))
        .tried(Trial.WHOLE.by(new Action.RunGit(standIn)).with(List.of(list)));
  }

  private static List<PartKey> requireRemovable(RawCall run, List<RepoPath> submodules) {
    List<PartKey> keys = new ArrayList<>();
    for (RepoPath path : submodules) {
      try {
        keys.addAll(new SubmoduleFiles(run.repo().original(), path).requireRemovable());
      } catch (IOException e) {
        throw Failure.io("read the submodule " + path, e);
      }
    }
    return keys;
  }
}
