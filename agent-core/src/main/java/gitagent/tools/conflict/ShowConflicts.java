package gitagent.tools.conflict;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.contract.WorkPath;
import gitagent.git.Blob;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.parking.Parked;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public final class ShowConflicts implements Tool<ShowConflicts.Args> {
  /** The most of one version that is shown. Four of them must fit one result. */
  static final int MOST_BYTES = 30_000;

  /** What the texts may take together, leaving room for the rest of the result. */
  private static final int ROOM = Result.MAX_BYTES - 12_000;

  private static final int MOST_FILES = 40;

  record Args(@Arg(kind = Arg.Kind.PATH) @Nullable String path) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "show_conflicts",
        "Each conflicted file's base, ours and theirs, and what the sides are.",
        Args.class,
        Risk.READ);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String within = Objects.requireNonNullElse(args.path(), ".");
    List<Conflict> conflicts =
        Conflict.all(repo).stream().filter(c -> WorkPath.isWithin(c.path(), within)).toList();
    String operation = repo.operation().map(Operation::id).orElse(null);
    List<String> warnings = new ArrayList<>(Parked.describe(repo).stream().toList());
    if (conflicts.isEmpty()) {
      String summary =
          "There are no conflicts"
              + (args.path() == null ? "" : " in " + within)
              + "."
              + (operation == null
                  ? ""
                  : " A "
                      + operation
                      + " is under way: continue_operation or abort_operation ends it.");
      return Plan.answer(
          Outcome.of(summary)
              .with("operation", operation)
              .with("conflicts", List.of())
              .warning(warnings));
    }
    Sides sides = Sides.of(repo);
    StringBuilder body =
        new StringBuilder("ours:   " + sides.ours() + "\ntheirs: " + sides.theirs() + "\n");
    ArrayNode files = Json.array();
    int room = ROOM;
    List<String> partial = new ArrayList<>();
    for (Conflict conflict : conflicts) {
      ObjectNode file = files.addObject().put("path", conflict.path()).put("kind", conflict.kind());
      body.append('\n').append(conflict.path()).append(": ").append(conflict.kind()).append('\n');
      if (files.size() <= MOST_FILES && room > 0) {
        room -= addVersions(file, conflict, repo, room);
        body.append(
            file.path("binary").asBoolean()
                ? "binary: take one side\n"
                : marked(file.path("current").asText("")));
      } else {
        file.put("cut", true);
      }
      if (file.path("cut").asBoolean()) {
        partial.add(conflict.path());
      }
    }
    if (!partial.isEmpty()) {
      warnings.add(
          "Not shown whole: "
              + Words.list(partial, 10)
              + ". Ask for one path; a file over "
              + MOST_BYTES / 1000
              + " KB is resolved by side or in an editor.");
    }
    return Plan.answer(
        Outcome.of(
                Words.count(conflicts.size(), "file")
                    + " in conflict"
                    + (operation == null ? "." : " in this " + operation + "."))
            .with("operation", operation)
            .with("ours_is", sides.ours())
            .with("theirs_is", sides.theirs())
            .with("conflicts", files)
            .showing(body.toString())
            .warning(warnings));
  }

  /**
   * Adds the versions that fit, and gives their size. The work-tree file comes first, since with
   * its markers it is all that a resolution needs.
   */
  private static int addVersions(ObjectNode file, Conflict conflict, Repo repo, int room) {
    Map<String, Optional<VersionText>> versions = new LinkedHashMap<>();
    versions.put("current", VersionText.of(repo, conflict.path(), MOST_BYTES));
    versions.put("ours", read(repo, conflict.ours()));
    versions.put("theirs", read(repo, conflict.theirs()));
    versions.put("base", read(repo, conflict.base()));
    List<VersionText> present = versions.values().stream().flatMap(Optional::stream).toList();
    boolean binary = present.stream().anyMatch(VersionText::binary);
    file.put("binary", binary);
    if (binary) {
      return 0;
    }
    int used = 0;
    List<String> omitted = new ArrayList<>();
    for (Map.Entry<String, Optional<VersionText>> version : versions.entrySet()) {
      JsonNode text = Json.of(version.getValue().map(VersionText::text));
      int size = Json.write(text).getBytes(UTF_8).length;
      if (used + size <= room) {
        file.set(version.getKey(), text);
        used += size;
      } else {
        omitted.add(version.getKey());
      }
    }
    file.put("cut", omitted.contains("current") || present.stream().anyMatch(VersionText::cut));
    if (!omitted.isEmpty()) {
      file.set("omitted", Json.of(omitted));
    }
    return used;
  }

  private static Optional<VersionText> read(Repo repo, @Nullable Blob blob) {
    return Optional.ofNullable(blob).map(present -> VersionText.of(repo, present, MOST_BYTES));
  }

  /** The stretches between conflict markers, with their line numbers. */
  private static String marked(String text) {
    StringBuilder shown = new StringBuilder();
    List<String> lines = text.lines().toList();
    boolean inside = false;
    for (int i = 0; i < lines.size(); i++) {
      inside |= lines.get(i).startsWith("<<<<<<<");
      if (inside) {
        shown.append(String.format(Locale.ROOT, "%5d  %s\n", i + 1, lines.get(i)));
      }
      inside &= !lines.get(i).startsWith(">>>>>>>");
    }
    return shown.toString();
  }
}
