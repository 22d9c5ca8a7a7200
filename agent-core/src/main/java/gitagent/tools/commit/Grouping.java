package gitagent.tools.commit;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.llm.Model;
import gitagent.message.DiffSample;
import gitagent.message.FileRole;
import gitagent.message.MessageWriter;
import gitagent.patch.Patch;
import gitagent.patch.TextBudget;
import gitagent.secret.Redactor;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sorts the pieces of a change into commits. Each piece lands in exactly one, whoever chose. */
final class Grouping {
  /** One commit of a series, with the positions of its pieces. */
  record Group(String message, List<Integer> pieces) {}

  final List<String> warnings = new ArrayList<>();
  private final List<Piece> pieces;
  private final Patch patch;
  private final Repo repo;
  private final MessageWriter writer;

  /** For the pieces of this patch. */
  Grouping(List<Piece> pieces, Patch patch, Repo repo, MessageWriter writer) {
    this.patch = patch;
    this.repo = repo;
    this.pieces = pieces;
    this.writer = writer;
  }

  List<Group> choose(@Nullable Model model, String hint) {
    Set<Integer> left = new TreeSet<>();
    for (int i = 0; i < pieces.size(); i++) {
      left.add(i);
    }
    List<Group> groups = new ArrayList<>();
    if (model != null && pieces.size() > Pieces.MOST) {
      warnings.add(
          "A model groups at most " + Pieces.MOST + " changes, so these are grouped by file.");
    } else if (model != null) {
      for (JsonNode commit : commits(writer.consult(model, "commit-split.md", material(hint)))) {
        List<Integer> taken = new ArrayList<>();
        for (JsonNode number : commit.path("changes")) {
          if (left.remove(number.asInt() - 1)) {
            taken.add(number.asInt() - 1);
          }
        }
        if (!taken.isEmpty()) {
          groups.add(new Group(name(commit.path("message").asText(), taken), taken));
        }
      }
      if (!left.isEmpty()) {
        warnings.add(
            "The model did not place "
                + Words.count(left.size(), "change")
                + "; what it left is grouped by file.");
      }
    }
    groups.addAll(byFile(left));
    return groups;
  }

  /**
   * The same for a change that must come apart: if it is all of one kind, then by file, or else by
   * hunk.
   */
  List<Group> chooseSeveral(@Nullable Model model, String hint) {
    List<Group> groups = choose(model, hint);
    if (groups.size() > 1) {
      return groups;
    }
    boolean oneFile = pieces.stream().map(Piece::file).distinct().count() == 1;
    Map<Object, List<Integer>> parts = new LinkedHashMap<>();
    for (int at = 0; at < pieces.size(); at++) {
      parts
          .computeIfAbsent(oneFile ? at : pieces.get(at).file(), unused -> new ArrayList<>())
          .add(at);
    }
    return parts.values().stream().map(taken -> new Group(plain(taken), taken)).toList();
  }

  /** The changed lines of the files in a group. */
  long size(Group group) {
    return group.pieces().stream()
        .map(at -> pieces.get(at).file())
        .distinct()
        .mapToLong(file -> file.added() + file.removed())
        .sum();
  }

  private String material(String hint) {
    StringBuilder text = new StringBuilder();
    List<String> heads = new ArrayList<>();
    List<String> diffs = new ArrayList<>();
    for (Piece piece : pieces) {
      heads.add("Change " + (heads.size() + 1) + ": " + piece.describe() + "\n");
      diffs.add(Redactor.redactFile(piece.file().path(), piece.text()));
    }
    int room = Math.max(0, DiffSample.BUDGET - TextBudget.bytes(String.join("\n", heads)));
    int share = TextBudget.share(room, diffs.stream().mapToLong(TextBudget::bytes));
    int cut = 0;
    for (int i = 0; i < pieces.size(); i++) {
      String shown = TextBudget.fit(diffs.get(i), share);
      cut += shown.length() < diffs.get(i).length() ? 1 : 0;
      text.append(heads.get(i)).append(shown).append('\n');
    }
    if (cut > 0) {
      warnings.add(
          "The diff was cut to fit the model: it saw only part of "
              + Words.count(cut, "change")
              + ".");
    }
    return text + (hint.isBlank() ? "" : "The author adds: " + hint);
  }

  /** The list in a reply, whatever words or fence surround it. */
  private static JsonNode commits(String reply) {
    int start = reply.indexOf('[');
    int end = reply.lastIndexOf(']');
    try {
      return start < 0 || end < start ? Json.array() : Json.parse(reply.substring(start, end + 1));
    } catch (Failure notJson) {
      return Json.array();
    }
  }

  private String name(String proposed, List<Integer> taken) {
    try {
      return writer.finish(proposed);
    } catch (Failure bad) {
      warnings.add(bad.getMessage() + " A plain one takes its place.");
      return plain(taken);
    }
  }

  /** What the code needs comes first, then code by folder, then what follows from it. */
  private List<Group> byFile(Set<Integer> left) {
    Map<String, List<Integer>> groups = new TreeMap<>();
    for (int at : left) {
      String path = pieces.get(at).file().path();
      String key =
          switch (FileRole.of(path)) {
            case BUILD, LOCK -> "1";
            case CONFIG -> "2";
            case CODE ->
                "3"
                    + (left.size() > Pieces.MOST
                        ? ""
                        : path.substring(0, path.lastIndexOf('/') + 1));
            case GENERATED -> "4";
            case TEST -> "5";
            case CI -> "6";
            case DOCS -> "7";
          };
      groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(at);
    }
    return groups.values().stream().map(taken -> new Group(plain(taken), taken)).toList();
  }

  String plain(List<Integer> taken) {
    List<Piece> own = taken.stream().map(pieces::get).toList();
    Map<String, List<Piece>> byPath =
        own.stream().collect(Collectors.groupingBy(piece -> piece.file().path()));
    return writer.plain(
        patch,
        repo,
        own.stream().map(Piece::file).distinct().toList(),
        (path, number) ->
            byPath.getOrDefault(path, List.of()).stream().anyMatch(piece -> piece.holds(number)));
  }
}
