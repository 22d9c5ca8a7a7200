package gitagent.tools.inspect;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Mailmap;
import gitagent.git.Repo;
import gitagent.host.FileNames;
import gitagent.text.Words;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

public final class ShowCommitLog implements Tool<ShowCommitLog.Args> {
  private static final String REMOTES = "refs/remotes/";
  private static final int USUAL = 10;
  private static final int USUAL_UNPUSHED = 100;
  private static final int MOST = 1000;

  record Args(
      @Nullable Integer count,
      @Arg(value = "branch or range", kind = Arg.Kind.BRANCH_FIRST) @Nullable String ref,
      @Arg(kind = Arg.Kind.PATH) @Nullable String path,
      @Nullable String author,
      @Nullable String since,
      @Nullable String until,
      @Arg("text in the message") @Nullable String search,
      @Arg("text added or removed") @Nullable String content,
      boolean unpushed) {
    Args {
      if (count != null && count < 1) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "count must be at least 1.",
            "Leave it out for the newest " + USUAL + ".");
      }
    }
  }

  private record Row(String hash, String author, String date, String subject) {
    String line() {
      return String.join("  ", Commit.abbreviate(hash), date.substring(0, 10), author, subject);
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "show_commit_log",
        "List commits, newest first.",
        Args.class,
        Risk.READ,
        Spec.Trait.EVERYDAY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String ref = Objects.requireNonNullElse(args.ref(), "HEAD");
    if (ref.equals("HEAD") && repo.resolve(ref).isEmpty()) {
      return Plan.answer(
          Outcome.of("There is no commit yet.").with("commits", List.of()).with("more", false));
    }
    if (args.ref() != null) {
      Arrays.stream(ref.split("\\.{2,3}", 2)).filter(end -> !end.isEmpty()).forEach(repo::require);
    }
    int count =
        Math.min(
            MOST,
            Objects.requireNonNullElse(args.count(), args.unpushed() ? USUAL_UNPUSHED : USUAL));
    List<String> options =
        new ArrayList<>(List.of("-" + (count + 1), "--fixed-strings", "--regexp-ignore-case"));
    given(args.author()).ifPresent(author -> options.add("--author=" + author));
    given(args.search()).ifPresent(words -> options.add("--grep=" + words));
    given(args.content()).ifPresent(text -> options.add("-S" + text));
    Optional<String> pushed = args.unpushed() ? pushedCopy(repo, ref) : Optional.empty();
    Optional<Instant> since = given(args.since()).map(date -> Dates.read(repo, date, false));
    Optional<Instant> until = given(args.until()).map(date -> Dates.read(repo, date, true));
    since.ifPresent(time -> options.add("--max-age=" + time.getEpochSecond()));
    until.ifPresent(time -> options.add("--min-age=" + time.getEpochSecond()));
    String path = args.path();
    GitCommand log =
        GitCommand.of(options)
            .withIf(
                path != null && Files.isRegularFile(FileNames.typed(repo.root(), path)), "--follow")
            .with(ref)
            .withIf(args.unpushed(), "--not", pushed.orElse("--remotes"))
            .paths(path == null || path.equals(".") ? List.of() : List.of(path));
    List<Commit> found = Mailmap.applied(repo, repo.log(log.args()));
    List<Row> rows =
        found.stream()
            .limit(count)
            .map(c -> new Row(c.hash(), c.author(), c.date(), c.subject()))
            .toList();
    boolean more = found.size() > count;
    Outcome outcome =
        Outcome.of(summary(args, rows.size(), more, pushed))
            .with("commits", rows)
            .with("more", more);
    outcome = since.isPresent() ? outcome.with("since", since) : outcome;
    outcome = until.isPresent() ? outcome.with("until", until) : outcome;
    return Plan.answer(
        outcome
            .showing(rows.stream().map(Row::line).collect(Collectors.joining("\n")))
            .warning(
                more && count == MOST
                    ? List.of(
                        "At most "
                            + MOST
                            + " commits are listed. Give the last one as ref to go on.")
                    : List.of()));
  }

  /**
   * The remote-tracking ref that a push of this branch would move. Without one, as before a first
   * push, a commit counts as pushed if any remote has it.
   */
  private static Optional<String> pushedCopy(Repo repo, String ref) {
    return Optional.of(
            repo.attempt(GitCommand.of("rev-parse", "--symbolic-full-name", ref + "@{push}"))
                .out()
                .strip())
        .filter(name -> name.startsWith(REMOTES) && repo.refs().containsKey(name));
  }

  private static String summary(Args args, int found, boolean more, Optional<String> pushed) {
    String commits = (more ? "The newest " : "") + Words.count(found, "commit");
    if (!args.unpushed()) {
      return found == 0 ? "No commits match." : commits + ".";
    }
    String where = pushed.map(name -> name.substring(REMOTES.length())).orElse("any remote");
    return (found == 0 ? "No commits" : commits)
        + " not yet on "
        + where
        + ", as of the last fetch.";
  }

  /** Models fill unused filters with empty text. */
  private static Optional<String> given(@Nullable String filter) {
    return Optional.ofNullable(filter).filter(text -> !text.isBlank());
  }
}
