package gitagent.tools.commit;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.message.MessageWriter;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Behind {@code commit --split}. */
public final class SplitCommit implements Tool<SplitCommit.Args> {

  /**
   * The arguments.
   *
   * @param series the grouping that was shown, with the content that it was made for
   */
  record Args(boolean all, @Nullable String hint, @Nullable String series) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "split_commit",
        "Commit a mixed change as a series.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.UNLISTED);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    CommitChoice selection = CommitChoice.of(null, args.all(), repo);
    List<Piece> pieces = Pieces.of(selection.content(), repo);
    if (pieces.isEmpty()) {
      throw selection.nothingToCommit();
    }
    String key =
        "content "
            + pieces.stream()
                .map(piece -> piece.file().path() + " " + piece.file().blob())
                .toList()
                .hashCode();
    String branch = repo.status().branch();
    List<String> warnings = new ArrayList<>(selection.warnings());
    List<Grouping.Group> groups;
    if (args.series() == null) {
      Grouping grouping = new Grouping(pieces, new MessageWriter(context, branch));
      groups = grouping.choose(context.model(), Objects.requireNonNullElse(args.hint(), ""));
      warnings.addAll(grouping.warnings);
    } else {
      groups = shown(Json.parse(args.series()), key);
    }
    List<String> messages = groups.stream().map(Grouping.Group::message).toList();
    List<List<Piece>> parts =
        groups.stream().map(g -> g.pieces().stream().map(pieces::get).toList()).toList();
    Step step =
        Step.of(
                "Make " + Words.count(groups.size(), "commit") + CommitChanges.on(branch),
                new MakeSeries(selection.staging().orElse(null), messages, parts))
            .detailed(describe(messages, parts));
    for (String message : messages) {
      step = step.saying(message);
    }
    return Plan.of(step, (after, output) -> report(groups.size(), after, output))
        .warning(warnings)
        .pinning("series", Json.write(Json.object("content", key, "commits", groups)));
  }

  private static List<Grouping.Group> shown(JsonNode series, String key) {
    if (!series.path("content").asText().equals(key)) {
      throw new Failure(
          ErrorCode.CHANGED_SINCE,
          "The files have changed since the series was shown.",
          "Run the split again.");
    }
    return series
        .path("commits")
        .valueStream()
        .map(
            c ->
                new Grouping.Group(
                    c.path("message").asText(),
                    c.path("pieces").valueStream().map(JsonNode::asInt).toList()))
        .toList();
  }

  private static String describe(List<String> messages, List<List<Piece>> parts) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < messages.size(); i++) {
      List<String> pieces = parts.get(i).stream().map(Piece::describe).toList();
      text.append(i + 1)
          .append(". ")
          .append(messages.get(i).replaceAll("\n+", "\n   "))
          .append('\n');
      text.append("   takes: ").append(Words.list(pieces, 12)).append('\n');
    }
    return text.toString().stripTrailing();
  }

  private static Outcome report(int count, Repo repo, String output) {
    List<Commit> commits = repo.log(List.of("-" + count, "--reverse", "HEAD"));
    String listing = commits.stream().map(Commit::oneLine).collect(Collectors.joining("\n"));
    return Outcome.of("Made " + Words.count(count, "commit") + ", not pushed yet.")
        .with(
            "commits",
            commits.stream()
                .map(c -> Json.object("hash", c.hash(), "subject", c.subject()))
                .toList())
        .with("pushed", false)
        .showing((listing + "\n" + output).strip());
  }
}
