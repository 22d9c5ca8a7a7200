package gitagent.tools.commit;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Outcome;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A change as several commits: the message of each, and the pieces that it takes. */
record Series(List<String> messages, List<List<Piece>> parts) {
  static Series of(List<Grouping.Group> groups, List<Piece> pieces) {
    return new Series(
        groups.stream().map(Grouping.Group::message).toList(),
        groups.stream().map(group -> group.pieces().stream().map(pieces::get).toList()).toList());
  }

  /**
   * The groups that were shown, with the content that they were made for, as an argument to pin.
   */
  static String pinned(List<Grouping.Group> groups, List<Piece> pieces) {
    return Json.write(Json.object("content", key(pieces), "commits", groups));
  }

  static List<Grouping.Group> shown(String pinned, List<Piece> pieces) {
    JsonNode series = Json.parse(pinned);
    List<Grouping.Group> groups =
        series
            .path("commits")
            .valueStream()
            .map(
                c ->
                    new Grouping.Group(
                        c.path("message").asText(),
                        c.path("pieces").valueStream().map(JsonNode::asInt).toList()))
            .toList();
    boolean whole =
        groups.stream()
            .flatMap(group -> group.pieces().stream())
            .sorted()
            .toList()
            .equals(IntStream.range(0, pieces.size()).boxed().toList());
    if (!whole || !series.path("content").asText().equals(key(pieces))) {
      throw new Failure(
          ErrorCode.CHANGED_SINCE,
          "The files have changed since the series was shown.",
          "Run the split again.");
    }
    return groups;
  }

  private static String key(List<Piece> pieces) {
    return "content "
        + pieces.stream()
            .map(piece -> piece.file().path() + " " + piece.file().blob())
            .toList()
            .hashCode();
  }

  String describe() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < messages.size(); i++) {

      text.append(i + 1)
          .append(". ")
          .append(messages.get(i).strip().replaceAll("\n+", "\n   "))
          .append('\n');
      text.append(takes(parts.get(i))).append('\n');
    }
    return text.toString().stripTrailing();
  }

  /** Reads the commits that were made, which end at this one. */
  Outcome report(String summary, Repo repo, String last, String output) {
    List<Commit> commits = repo.log(List.of("-" + messages.size(), "--reverse", last));
    String listing = commits.stream().map(Commit::oneLine).collect(Collectors.joining("\n"));
    return Outcome.of(summary)
        .with(
            "commits",
            commits.stream()
                .map(c -> Json.object("hash", c.hash(), "subject", c.subject()))
                .toList())
        .with("pushed", false)
        .showing((listing + "\n" + output).strip());
  }

  /** The lines of {@link #describe} that are no part of a message. */
  String ownLines() {
    return parts.stream().map(Series::takes).collect(Collectors.joining("\n"));
  }

  private static String takes(List<Piece> pieces) {
    return "   takes: " + Words.list(pieces.stream().map(Piece::describe).toList(), 12);
  }
}
