package gitagent.tools.stash;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.IndexListing;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.host.FileModes;
import gitagent.text.Json;
import gitagent.worktree.FileCopy;
import gitagent.worktree.PrivateFiles;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What git's stash forgets: that it is ours, the bytes of files that git converts (line endings,
 * filters), unusual permissions, and which files were intent-to-add. It is the folder {@code
 * stash-v1/HASH} of the work state, with {@code note.json} and a numbered copy of each converted
 * file. It spells names as text, so one that is not UTF-8 is matched with the stash's own.
 */
record StashNote(
    String branch, List<String> copies, Map<String, String> permissions, List<String> intended) {
  private static final String PENDING = "pending";
  private static final String NOTE = "note.json";
  private static final Set<String> USUAL = Set.of("", "rw-r--r--", "rwxr-xr-x");
  private static final List<String> CONVERTING =
      List.of("text", "eol", "crlf", "ident", "filter", "working-tree-encoding");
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
  static void prepare(Repo repo, List<RepoPath> paths, List<RepoPath> intended) throws IOException {
    WorkTree workTree = new WorkTree(repo.root());
    Map<String, String> permissions = new TreeMap<>();
    List<RepoPath> files = new ArrayList<>();
    for (RepoPath path : new TreeSet<>(paths)) {
      modeOfFile(workTree, path)
          .ifPresent(
              mode -> {
                files.add(path);
                if (!USUAL.contains(mode)) {
                  permissions.put(path.toString(), mode);
                }
              });
    }
    List<RepoPath> copies = converted(repo, files);
    StashNote note =
        new StashNote(
            repo.branch().orElse(""),
            RepoPath.names(copies),
            permissions,
            RepoPath.names(intended));
    note.refuseTwins(paths);
    sweep(repo);
    Path pending = folder(repo).resolve(PENDING);
    for (int i = 0; i < copies.size(); i++) {
      FileCopy.take(repo, copies.get(i), pending.resolve("" + i));
    }
    PrivateFiles.write(pending.resolve(NOTE), Json.write(Json.of(note)));
  }

  /** The folder of a stash's note, or of the one that is being prepared for null. */
  static Path folderOf(Repo repo, @Nullable String hash) {
    return folder(repo).resolve(Objects.requireNonNullElse(hash, PENDING));
  }

  private void refuseTwins(List<RepoPath> paths) {
    Set<String> seen = new HashSet<>();
    for (String name : RepoPath.names(paths)) {
      if (!seen.add(name) && (names().contains(name) || intended.contains(name))) {
        throw new Failure(
            ErrorCode.NOT_ALLOWED,
            "Several names that are not UTF-8 read as "
                + name
                + ", so their files could not be told apart when they come back.",
            "Rename one of them, then try again.");
      }
    }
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

  private Set<String> names() {
    Set<String> names = new HashSet<>(copies);
    names.addAll(permissions.keySet());
    return names;
  }

  /** The noted files that the stash lacks, since git saw no change in them. They are tracked. */
  Set<RepoPath> beyond(Repo repo, Set<RepoPath> stashed) {
    Set<String> names = names();
    RepoPath.names(stashed).forEach(names::remove);
    Map<String, List<RepoPath>> found =
        names.isEmpty()
            ? Map.of()
            : IndexListing.rows(
                    repo, IndexListing.COMMAND, row -> names.contains(row.path().toString()))
                .keySet()
                .stream()
                .collect(Collectors.groupingBy(RepoPath::toString));
    Set<RepoPath> files = new TreeSet<>();
    for (String name : names) {
      List<RepoPath> tracked = found.getOrDefault(name, List.of());
      files.add(tracked.size() == 1 ? tracked.get(0) : RepoPath.of(name));
    }
    return files;
  }

  /** Gives the files that came back without a merge their own bytes and permissions. */
  void restore(Repo repo, String hash, List<RepoPath> unmerged) throws IOException {
    WorkTree workTree = new WorkTree(repo.root());
    Map<RepoPath, FileCopy> converted = new HashMap<>();
    Map<String, Path> saved = new HashMap<>();
    for (int i = 0; i < copies.size(); i++) {
      saved.put(copies.get(i), folder(repo).resolve(hash).resolve("" + i));
    }
    for (RepoPath path : unmerged) {
      Optional<String> checkedOut = modeOfFile(workTree, path);
      if (checkedOut.isPresent()) {
        String mode = permissions.getOrDefault(path.toString(), checkedOut.get());
        Path copy = saved.get(path.toString());
        if (copy != null) {
          converted.put(path, new FileCopy(copy, mode));
        } else {
          FileModes.set(workTree.locate(path), mode);
        }
      }
    }
    FileCopy.restore(repo, converted, List.of());
  }

  /** The permissions of the regular file at a path, if that is what is there. */
  private static Optional<String> modeOfFile(WorkTree workTree, RepoPath path) throws IOException {
    return Optional.ofNullable(workTree.stat(path))
        .filter(BasicFileAttributes::isRegularFile)
        .map(FileModes::of);
  }

  private static List<RepoPath> converted(Repo repo, List<RepoPath> files) {
    if (files.isEmpty() || !repo.config("core.autocrlf").orElse("false").equals("false")) {
      return files;
    }
    Set<RepoPath> converted = new LinkedHashSet<>();
    GitCommand check = GitCommand.of("check-attr", "-z", "--stdin").with(CONVERTING);
    RawRecords.inGroups(
        repo,
        check.input(RawRecords.feed(files)),
        3,
        answer -> {
          if (!INERT.contains(answer.get(2))) {
            converted.add(RepoPath.ofRaw(answer.get(0)));
          }
        });
    return List.copyOf(converted);
  }

  private static Path folder(Repo repo) {
    return repo.layout().workState().resolve("stash-v1");
  }
}
