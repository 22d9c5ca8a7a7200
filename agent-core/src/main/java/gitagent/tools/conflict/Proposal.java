package gitagent.tools.conflict;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Action;
import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Result;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.parking.LineEndings;
import gitagent.patch.FileDiff;
import gitagent.secret.Redactor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A resolution given as the file's whole text. */
record Proposal(Context context, Conflict conflict) {

  Step step(String content) {
    Repo repo = context.repo();
    String path = conflict.path();
    Optional<VersionText> current = VersionText.of(repo, path, ShowConflicts.MOST_BYTES);
    List<VersionText> seen = new ArrayList<>(current.stream().toList());
    for (Blob side : conflict.sides()) {
      seen.add(VersionText.of(repo, side, ShowConflicts.MOST_BYTES));
    }
    refuseUnseen(seen, content);
    refuseMarkers(content, conflict, repo);
    String before = current.map(VersionText::text).orElse("");
    String text = LineEndings.like(seen.isEmpty() ? "" : model(seen), content);
    if (before.startsWith("\uFEFF") && !text.startsWith("\uFEFF")) {
      text = "\uFEFF" + text;
    }
    refuseBeyondParts(text);
    return Step.of("Resolve " + path + " with the text proposed", new Write(path, text))
        .detailed(FileDiff.of(repo, path, before, text));
  }

  /** A model is shown only the conflicting parts, so it must leave the rest of the file alone. */
  private void refuseBeyondParts(String text) {
    ConflictedFile file =
        ShowConflicts.isForModel(context)
            ? ConflictedFile.of(context.repo(), conflict).orElse(null)
            : null;
    try {
      if (file != null
          && !file.marked().parts().isEmpty()
          && !file.marked()
              .isKeptIn(file.reader().read(new ByteArrayInputStream(file.encode(text))))) {
        throw new Failure(
            ErrorCode.NOT_ALLOWED,
            "That text would replace all of "
                + conflict.path()
                + ", and change lines that are not in conflict.",
            "Give conflict, the number of a part, with the text for just that part.");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The file as it is, unless its markers and its text end their lines differently. */
  private static String model(List<VersionText> seen) {
    return seen.get(0).text().replaceAll("(?m)^[<=>|]{7}[^\\n]*\\n", "");
  }

  /** A caller who did not see the file as it is would write back a damaged one. */
  private void refuseUnseen(List<VersionText> versions, String content) {
    String why = null;
    if (conflict.isSpecial() || versions.stream().anyMatch(VersionText::binary)) {
      why = "is not a text file";
    } else if (versions.stream().anyMatch(VersionText::cut)) {
      why = "is over " + ShowConflicts.MOST_BYTES / 1000 + " KB, so it is shown cut";
    } else if (versions.stream().anyMatch(VersionText::reencoded)) {
      why = "is not UTF-8, so it is shown re-encoded";
    } else if (isRedacted(context, content)
        && versions.stream()
            .map(VersionText::text)
            .anyMatch(text -> !Redactor.redactFile(conflict.path(), text).equals(text))) {
      why = "holds a secret, so it is shown redacted";
    } else if (content.contains(Redactor.MASK)
        && versions.stream().noneMatch(version -> version.text().contains(Redactor.MASK))) {
      why = "holds a value of a credential file, so it is shown redacted";
    } else if (wasLastShownCut()) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          conflict.path() + " was shown cut, and writing it back could lose the rest.",
          "Call show_conflicts with that path first, or resolve it by side.");
    }
    if (why != null) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          conflict.path() + " " + why + ", and writing it back as text could damage it.",
          "Settle its parts by number, take a side, or mend it in an editor and then call resolve_conflict with only the path.");
    }
  }

  /** Results are redacted for models and MCP clients; a script gets them whole, but may relay. */
  static boolean isRedacted(Context context, String content) {
    return context.caller().kind() != Caller.Kind.SCRIPT
        || content.toLowerCase(Locale.ROOT).contains("[redacted");
  }

  private boolean wasLastShownCut() {
    boolean cut = false;
    for (Result result : context.history()) {
      if (result.tool().equals("show_conflicts") && result.outcome() != null) {
        List<JsonNode> delivered = result.toJson().at("/data/conflicts").valueStream().toList();
        for (JsonNode file : result.outcome().data().path("conflicts")) {
          if (file.path("path").asText().equals(conflict.path())) {
            cut = file.path("cut").asBoolean() || !delivered.contains(file);
          }
        }
      }
    }
    return cut;
  }

  /** Markers pass only in a file whose sides have them too, such as a page about conflicts. */
  static void refuseMarkers(String text, Conflict conflict, Repo repo) {
    Optional<Long> line = VersionText.markerIn(text);
    if (line.isEmpty()) {
      return;
    }
    Set<String> own = new HashSet<>();
    for (Blob side : conflict.sides()) {
      own.addAll(markers(VersionText.of(repo, side, text.length() * 4).text()));
    }
    if (!own.containsAll(markers(text))) {
      throw markersFrom(line.get(), conflict);
    }
  }

  static Failure markersFrom(long line, Conflict conflict) {
    return new Failure(
        ErrorCode.CONFLICT_MARKERS,
        conflict.path() + " still has conflict markers, from line " + line + ".",
        "Take mine, theirs or both. By hand, keep what is wanted of each side, and remove the <<<<<<<, ======= and >>>>>>> lines.");
  }

  private static List<String> markers(String text) {
    return text.lines().filter(line -> VersionText.markerIn(line).isPresent()).toList();
  }

  private record Write(String path, String text) implements Action {
    @Override
    public List<String> commands() {
      return List.of(ResolveConflict.stage(path).display());
    }

    @Override
    public String apply(GitWriter git) {
      Path file = git.repo().root().resolve(path);
      try {
        Files.createDirectories(file.getParent());
        Files.write(
            file,
            text.getBytes(UTF_8),
            StandardOpenOption.CREATE,
            StandardOpenOption.TRUNCATE_EXISTING,
            StandardOpenOption.WRITE,
            LinkOption.NOFOLLOW_LINKS);
      } catch (IOException e) {
        throw Failure.io("write " + path, e);
      }
      return git.run(ResolveConflict.stage(path));
    }
  }
}
