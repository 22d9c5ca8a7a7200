package gitagent.tools.conflict;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Result;
import gitagent.git.Repo;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists conflicted files, with as much of their text as one result holds. */
final class ConflictListing {
  /** What the texts may take together, leaving room for the rest of the result. */
  private static final int ROOM = Result.MAX_BYTES - 12_000;

  /** What the parts may take beyond that, so that whole versions never crowd all of them out. */
  private static final int ROOM_FOR_PARTS = 5_000;

  private static final int MOST_FILES = 40;

  private final Context context;
  private final Sides sides;
  private final @Nullable Integer only;
  private final ArrayNode files = Json.array();
  private final StringBuilder text = new StringBuilder();
  private final List<String> ownLines = new ArrayList<>();
  private final List<String> cutFiles = new ArrayList<>();
  private final List<String> unlisted = new ArrayList<>();
  private int versionsRoom = ROOM;
  private int room = ROOM + ROOM_FOR_PARTS;

  /** Takes the number of the one part to show, if there is one. */
  ConflictListing(Context context, Sides sides, @Nullable Integer only) {
    this.context = context;
    this.sides = sides;
    this.only = only;
  }

  void add(Conflict conflict) {
    Repo repo = context.repo();
    boolean withVersions = only == null && !ShowConflicts.isForModel(context);
    ObjectNode json = files.addObject().put("path", conflict.path()).put("kind", conflict.kind());
    String heading = conflict.path() + ": " + conflict.kind(sides);
    ownLines.add(heading);
    text.append('\n').append(heading).append('\n');
    if (files.size() > MOST_FILES) {
      json.put("cut", true);
      unlisted.add(conflict.path());
      return;
    }
    ConflictedFile file =
        only != null
            ? ResolveConflict.withParts(repo, conflict)
            : ConflictedFile.of(repo, conflict).orElse(null);
    if (withVersions) {
      int space = Math.min(versionsRoom, room);
      int used = space > 0 ? WholeVersions.add(json, conflict, repo, space) : 0;
      versionsRoom -= used;
      room -= used;
      if (space <= 0 || json.path("cut").asBoolean()) {
        json.put("cut", true);
        cutFiles.add(conflict.path());
      }
    }
    ArrayNode parts = json.putArray("parts");
    if (file == null || (only == null && file.marked().parts().isEmpty())) {
      String advice = ShowConflicts.advice(conflict, file, sides);
      json.put("advice", advice);
      ownLines.add(advice);
      text.append(advice).append('\n');
    } else {
      addParts(file, parts);
      json.put("open_count", file.numbers().open().size());
    }
  }

  private void addParts(ConflictedFile file, ArrayNode parts) {
    List<Integer> numbers = only == null ? file.numbers().open() : List.of(only);
    for (int number : numbers) {
      PartText part = PartText.of(file, number, sides);
      JsonNode json = Json.of(ShowConflicts.forCaller(part, file.path(), context));
      int size = Json.write(json).getBytes(UTF_8).length;
      if (size > room && only == null) {
        List<Integer> rest = numbers.subList(parts.size(), numbers.size());
        unlisted.add(file.path() + " (" + Words.list(rest, 5) + ")");
        return;
      }
      room -= size;
      parts.add(json);
      text.append(part.display());
    }
  }

  ArrayNode files() {
    return files;
  }

  String text() {
    return text.toString();
  }

  String ownLines() {
    return String.join("\n", ownLines);
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    // A person reads the parts, and never the whole versions.
    if (!cutFiles.isEmpty() && context.caller().kind() != Caller.Kind.PERSON) {
      warnings.add(
          "Not shown whole: "
              + Words.list(cutFiles, 10)
              + ". Ask for one path; a file over "
              + ShowConflicts.MOST_BYTES / 1000
              + " KB is resolved by its parts.");
    }
    if (!unlisted.isEmpty()) {
      warnings.add(
          "There was no room for the conflicts of "
              + Words.list(unlisted, 10)
              + ". Ask for one path, or for one conflict by its number.");
    }
    return warnings;
  }
}
