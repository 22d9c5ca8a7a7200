package gitagent.tools.conflict;

import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.host.FileNames;
import gitagent.patch.ConflictPart;
import gitagent.patch.MarkedFile;
import gitagent.patch.MarkerReader;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The numbers of a file's conflicting parts. A part keeps its number when others are settled, and
 * one that cannot be told from another gets a new number, so that no number comes to mean a
 * different part.
 *
 * @param ids the id of each part that there has been, in the order of their numbers
 * @param open the numbers of those in the file, from top to bottom
 */
record PartNumbers(List<String> ids, List<Integer> open) {

  /** From our note of the last part settled or, without one, from the file as git wrote it. */
  static PartNumbers of(Repo repo, Conflict conflict, MarkerReader reader) {
    List<String> note = repo.gitFile(name(repo, conflict)).orElse("").lines().toList();
    if (note.size() == 3
        && note.get(0).equals(stages(conflict))
        && note.get(2).matches("[\\d ]+")) {
      List<String> ids = List.of(note.get(1).split(" "));
      return new PartNumbers(ids, Stream.of(note.get(2).split(" ")).map(Integer::valueOf).toList());
    }
    return new PartNumbers(List.of(), List.of()).following(reader.asWritten(repo, conflict.file()));
  }

  /** The numbers for a later version of the file. */
  PartNumbers following(MarkedFile file) {
    List<String> now = file.parts().stream().map(ConflictPart::id).toList();
    Map<String, List<Integer>> wasOpen = byId(open.stream());
    Map<String, List<Integer>> ever = byId(IntStream.rangeClosed(1, ids.size()).boxed());
    Map<String, Long> counts =
        now.stream().collect(Collectors.groupingBy(id -> id, Collectors.counting()));
    Map<String, Integer> seen = new HashMap<>();
    List<String> all = new ArrayList<>(ids);
    List<Integer> numbers = new ArrayList<>();
    for (String id : now) {
      int nth = seen.merge(id, 1, Integer::sum) - 1;
      long count = counts.getOrDefault(id, 0L);
      Optional<List<Integer>> alike =
          Stream.of(wasOpen, ever)
              .map(known -> known.getOrDefault(id, List.of()))
              .filter(known -> known.size() == count)
              .findFirst();
      int place = numbers.size();
      if (alike.isPresent()) {
        numbers.add(alike.get().get(nth));
      } else if (now.size() == ids.size()
          && !ever.containsKey(id)
          && !counts.containsKey(ids.get(place))) {
        // No part has gone, so this is the one that stood here, with an edit.
        all.set(place, id);
        numbers.add(place + 1);
      } else {
        all.add(id);
        numbers.add(all.size());
      }
    }
    return new PartNumbers(all, numbers);
  }

  private Map<String, List<Integer>> byId(Stream<Integer> numbers) {
    return numbers
        .filter(number -> number >= 1 && number <= ids.size())
        .collect(Collectors.groupingBy(number -> ids.get(number - 1)));
  }

  PartNumbers without(Set<Integer> settled) {
    return new PartNumbers(ids, open.stream().filter(number -> !settled.contains(number)).toList());
  }

  /** Undo restores the note along with the file. */
  void save(Repo repo, Conflict conflict) throws IOException {
    Path note = repo.layout().gitDir().resolve(name(repo, conflict));
    if (open.isEmpty()) {
      Files.deleteIfExists(note);
      return;
    }
    Files.createDirectories(folder(repo));
    String numbers = open.stream().map(String::valueOf).collect(Collectors.joining(" "));
    Files.write(note, List.of(stages(conflict), String.join(" ", ids), numbers));
  }

  /** Removes every note, once the conflicts that they are about have gone. */
  static void forget(Repo repo) {
    try {
      PrivateFiles.erase(folder(repo));
    } catch (IOException e) {
      throw Failure.io("remove " + folder(repo), e);
    }
  }

  private static Path folder(Repo repo) {
    return repo.layout().workState().resolve("conflict-numbers");
  }

  private static String name(Repo repo, Conflict conflict) {
    Path note = folder(repo).resolve(repo.layout().format().blobOf(conflict.file().raw()).hex());
    return FileNames.between(repo.layout().gitDir(), note);
  }

  private static String stages(Conflict conflict) {
    return Stream.of(conflict.base(), conflict.ours(), conflict.theirs())
        .map(blob -> blob == null ? "none" : blob.id().hex())
        .collect(Collectors.joining(" "));
  }
}
