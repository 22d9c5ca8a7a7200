package gitagent.tools.remote;

import gitagent.contract.Action;
import gitagent.contract.RemoteUpdate;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.PushUrl;
import gitagent.git.RemoteBranches;
import gitagent.git.Repo;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a push publishes. No rehearsal reaches a remote, so this is how every push is described. */
public record Outgoing(List<Published> commits, List<String> files) {
  /**
   * One commit.
   *
   * @param content its tree and date, which a signature or a hook's trailer does not change
   */
  public record Published(String hash, String content, String subject) {}

  private static final int COMMITS_LISTED = 20;
  private static final int MOST_READ_FOR_FILES = 1_000;

  /** The commits of some tips beyond others, which the remote has. */
  public static Outgoing of(Repo repo, List<String> tips, Collection<String> theirs) {
    List<Published> commits = new ArrayList<>();
    if (tips.isEmpty()) {
      return new Outgoing(commits, List.of());
    }
    GitCommand log = GitCommand.of("log", "-z", "--stdin").revisions(tips, theirs);

    repo.each(
        log.with("--format=%H %T@%at %s"),
        record -> {
          String[] fields = record.split(" ", 3);
          commits.add(new Published(fields[0], fields[1], fields[2]));
        });
    return new Outgoing(
        commits,
        commits.isEmpty() || commits.size() > MOST_READ_FOR_FILES
            ? List.of()
            : repo.records(log.with("--format=", "--name-only", "--no-renames", "--root")).stream()
                .distinct()
                .toList());
  }

  /** The tips of the branches that a remote is known to have. */
  public static List<String> knownTo(String remote, Repo repo) {
    if (PushUrl.differs(repo, remote)) {
      return List.of();
    }
    String prefix = RemoteBranches.prefix(repo, remote);
    return repo.refs().entrySet().stream()
        .filter(ref -> ref.getKey().startsWith(prefix))
        .map(Map.Entry::getValue)
        .toList();
  }

  /**
   * The step as a push of these commits.
   *
   * @param tracking what else a rehearsal should do, so that later steps find the branch as the
   *     push leaves it
   */
  public Step describe(
      Repo repo, Step step, List<RemoteUpdate> updates, List<GitCommand> tracking) {
    Stream<String> subjects =
        commits.stream()
            .map(commit -> "commit " + Commit.abbreviate(commit.hash()) + " " + commit.subject());
    String detail =
        Stream.of(
                Words.lines(subjects, commits.size(), COMMITS_LISTED),
                files.isEmpty() ? "" : "files: " + Words.list(files, 30),
                step.detail())
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("\n"));
    List<GitCommand> standIn = new ArrayList<>(tracking);
    for (RemoteUpdate update : updates) {
      String ref =
          update
              .ref()
              .replaceFirst(
                  "^refs/heads/",
                  Matcher.quoteReplacement(RemoteBranches.prefix(repo, update.remote())));
      if (!ref.equals(update.ref()) && repo.remotes().contains(update.remote())) {
        standIn.add(
            update.commit() == null
                ? GitCommand.of("update-ref", "-d", ref)
                : GitCommand.of("update-ref", ref, update.commit()));
      }
    }
    return step.reaching(Step.Reach.REMOTE)
        .tried(Trial.DESCRIBED.by(new Action.RunGit(standIn)))
        .pushing(updates)
        .showing(commits.stream().map(Published::content).toList())
        .explained(detail);
  }
}
