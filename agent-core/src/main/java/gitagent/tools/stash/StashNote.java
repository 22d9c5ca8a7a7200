package gitagent.tools.stash;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.Failure;
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.text.Json;
import gitagent.worktree.FileCopy;
import gitagent.worktree.FileState;
import gitagent.worktree.PrivateFiles;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What git's stash forgets: that it is ours, the bytes of files that git converts (line endings,
 * filters), unusual permissions, and which files were intent-to-add. It is the folder {@code
 * stash-v1/HASH} of the work state, with {@code note.json} and a numbered copy of each converted
 * file.
 */
record StashNote(
    String branch, List<String> copies, Map<String, String> permissions, List<String> intended) {
  private static final String PENDING = "pending";
  private static final String NOTE = "note.json";
  private static final Set<String> USUAL = Set.of("", "rw-r--r--", "rwxr-xr-x");
  private static final Set<String> INERT = Set.of("unspecified", "unset", "lfs");

  static Optional<StashNote> read(Repo repo, String hash) {
    Path file = folder(repo).resolve(hash).resolve(NOTE);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    try {
      JsonNode json = Json.parse(Files.readString(file));
      Map<String, String> permissions = new HashMap<>();
      json.path("permissions")
          .properties()
          .forEach(p -> permissions.put(p.getKey(), p.getValue().asText()));
      return Optional.of(
          new StashNote(
              json.path("branch").asText(),
              json.path("copies").valueStream().map(JsonNode::asText).toList(),
              permissions,
              json.path("intended").valueStream().map(JsonNode::asText).toList()));
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }

  /** Writes the note for files that are about to be stashed; {@link #attach} names it. */
  static void prepare(Repo repo, List<String> paths, List<String> intended) throws IOException {
    WorkTree workTree = new WorkTree(repo.root());
    Map<String, String> permissions = new TreeMap<>();
    for (String path : paths) {
      modeOfFile(workTree, path).ifPresent(mode -> permissions.put(path, mode));
    }
    List<String> files = List.copyOf(permissions.keySet());
    permissions.values().removeAll(USUAL);
    StashNote note =
        new StashNote(repo.branch().orElse(""), converted(repo, files), permissions, intended);
    sweep(repo);
    Path pending = folder(repo).resolve(PENDING);
    for (int i = 0; i < note.copies.size(); i++) {
      FileCopy.take(repo, RepoPath.of(note.copies.get(i)), pending.resolve("" + i));
    }
    PrivateFiles.write(pending.resolve(NOTE), Json.write(Json.of(note)));
  }

  static void attach(Repo repo, String hash) throws IOException {
    PrivateFiles.erase(folder(repo).resolve(hash));
    Files.move(folder(repo).resolve(PENDING), folder(repo).resolve(hash));
  }

  /** Deletes the notes whose stashes are gone. */
  static void sweep(Repo repo) throws IOException {
    Set<String> live = repo.stashes().stream().map(Stash::hash).collect(Collectors.toSet());
    for (Path note : PrivateFiles.list(folder(repo))) {
      if (!live.contains(note.getFileName().toString())) {
        PrivateFiles.erase(note);
      }
    }
  }

  Set<String> files() {
    Set<String> files = new TreeSet<>(copies);
    files.addAll(permissions.keySet());
    return files;
  }

  /** Gives the files that came back unmerged their own bytes and permissions. */
  void restore(Repo repo, String hash, Predicate<String> unmerged) throws IOException {
    WorkTree workTree = new WorkTree(repo.root());
    Map<RepoPath, FileCopy> converted = new HashMap<>();
    Map<String, Integer> numbers = new HashMap<>();
    for (int i = 0; i < copies.size(); i++) {
      numbers.put(copies.get(i), i);
    }
    for (String path : files()) {
      Optional<String> checkedOut = modeOfFile(workTree, path);
      if (checkedOut.isEmpty() || !unmerged.test(path)) {
        continue;
      }
      String mode = permissions.getOrDefault(path, checkedOut.get());
      if (numbers.containsKey(path)) {
        Path copy = folder(repo).resolve(hash).resolve("" + numbers.get(path));
        converted.put(RepoPath.of(path), new FileCopy(copy, mode));
      } else {
        FileState.setMode(workTree.locate(RepoPath.of(path)), mode);
      }
    }
    FileCopy.restore(repo, converted, List.of());
  }

  /** The permissions of the regular file at a path, if that is what is there. */
  private static Optional<String> modeOfFile(WorkTree workTree, String path) throws IOException {
    return Optional.ofNullable(workTree.stat(RepoPath.of(path)))
        .filter(BasicFileAttributes::isRegularFile)
        .map(WorkTree::mode);
  }

  private static List<String> converted(Repo repo, List<String> files) {
    if (files.isEmpty() || !repo.config("core.autocrlf").orElse("false").equals("false")) {
      return files;
    }
    List<String> answers = new ArrayList<>();
    Set<String> converted = new LinkedHashSet<>();
    GitCommand attributes =
        GitCommand.of(
                "check-attr",
                "-z",
                "--stdin",
                "text",
                "eol",
                "crlf",
                "ident",
                "filter",
                "working-tree-encoding")
            .input(Blobs.separated(files));
    repo.each(
        attributes,
        field -> {
          answers.add(field);
          if (answers.size() == 3) {
            if (!INERT.contains(field)) {
              converted.add(answers.get(0));
            }
            answers.clear();
          }
        });
    return List.copyOf(converted);
  }

  private static Path folder(Repo repo) {
    return repo.layout().workState().resolve("stash-v1");
  }
}
