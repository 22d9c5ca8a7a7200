package gitagent.cases;

import gitagent.cases.grade.EndState;
import gitagent.cases.grade.Grader;
import gitagent.contract.RemoteUpdate;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.ConfigEntry;
import gitagent.git.GitCommand;
import gitagent.git.RawRecords;
import gitagent.git.RemoteBranches;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.FileNames;
import gitagent.journal.Journal;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.log.TypedRequest;
import gitagent.journal.snapshot.LastRequest;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.undo.RequestStates;
import gitagent.rehearsal.ShadowDirectory;
import gitagent.text.Json;
import gitagent.worktree.FileState;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a worktree's last request into a case. */
public final class CaseKeeper {
  private static final int NAME_CHARS = 40;
  private static final PartKey MERGE_HEAD = new PartKey(PartKind.STATE, "MERGE_HEAD");

  private final Repo repo;
  private final CaseShelf shelf;
  private final TypedRequest request;
  private final CaseLimits limits;

  /** Finds the request, and fails if it cannot be a case. It writes nothing. */
  public CaseKeeper(Repo repo) {
    this.repo = repo;
    shelf = new CaseShelf(repo);
    request =
        new LastRequest(new JournalPaths(repo.layout()))
            .read()
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NOT_FOUND,
                        "There is no request to keep in this worktree.",
                        "Ask for something in words first."));
    Keepable.require(request, repo);
    limits = new CaseLimits(repo);
  }

  public TypedRequest request() {
    return request;
  }

  /** The name that the case will have: the one given, or else one from the request's words. */
  public String name(@Nullable String given) {
    Set<String> taken = shelf.names().stream().map(FileNames::folded).collect(Collectors.toSet());
    if (given == null || given.isBlank()) {
      String words =
          request
              .words()
              .toLowerCase(Locale.ROOT)
              .replaceAll("[^a-z0-9]+", "-")
              .replaceAll("^-|-$", "");
      String stem =
          words.length() > NAME_CHARS - 4
              ? words.substring(0, NAME_CHARS - 4).replaceFirst("-[^-]*$", "")
              : words.isEmpty() ? "case" : words;
      String name = stem;
      for (int number = 2; taken.contains(name); number++) {
        name = stem + "-" + number;
      }
      return name;
    }
    String name = given.strip().replaceAll("\\s+", "-");
    if (name.length() > NAME_CHARS || !name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]*")) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "A case's name has up to "
              + NAME_CHARS
              + " letters, digits, dots, hyphens and underscores.",
          "Give a short one, such as commit-style.");
    }
    if (taken.contains(FileNames.folded(name))) {
      throw new Failure(
          ErrorCode.ALREADY_EXISTS,
          "There is a case called " + name + " already.",
          "Give another name, or remove that one with `git-agent state cases remove "
              + name
              + "`.");
    }
    return name;
  }

  public void keep(String name) {
    try (Journal.Lock unused = Journal.of(repo).lock();
        ShadowDirectory draft = shelf.draft()) {
      Path folder = Files.createDirectory(draft.path().resolve("case"));
      RequestStates states = RequestStates.of(repo, request);
      Repo copy = new RepositoryAsItWas(repo, states, limits).build(folder, draft.path());
      List<KeptCase.Remote> remotes = remotes(copy, states.start().pushes());
      ScratchCopy after =
          ScratchCopy.of(
              folder, remotes, repo, Files.createDirectory(draft.path().resolve("after")));
      PrivateFiles.replace(
          folder.resolve(CaseShelf.ACCEPTED), Json.write(Json.of(accepted(after, states))));
      Files.delete(copy.layout().gitDir().resolve("objects/info/alternates"));
      shelf.add(new KeptCase(KeptCase.FORMAT, name, request, remotes), folder);
    } catch (IOException e) {
      throw Failure.io("keep the case " + name, e);
    }
  }

  /** Makes the request's changes in a copy. Of its files only the ids are on record, and needed. */
  private EndState accepted(ScratchCopy after, RequestStates states) throws IOException {
    Grader grader = new Grader(after.repo(), request.words(), Grader.OpenMessages.FORM);
    Map<PartKey, String> parts = new LinkedHashMap<>();
    Map<RepoPath, FileState> files = new HashMap<>();
    states
        .changed()
        .forEach(
            (key, value) -> {
              if (key.is(PartKind.FILE)) {
                files.put(key.path(), FileState.parse(value));
              } else if (key.is(PartKind.CONFIG)
                  ? Grader.grades(key.name())
                  : !key.is(PartKind.STATE) || value.isEmpty()) {
                parts.put(key, value);
              }
            });
    states.setUp(after.repo(), parts);
    for (RemoteUpdate push : states.start().pushes()) {
      Path standIn = after.remotes().get(push.remote());
      GitCommand update =
          push.commit() == null
              ? GitCommand.of("update-ref", "-d", push.ref())
              : GitCommand.of("update-ref", push.ref(), push.commit());
      if (standIn == null) {
        throw Keepable.beyond(push.remote());
      }
      after.repo().text(update.variable("GIT_DIR", standIn.toString()));
    }
    // The journal does not save what a request leaves of a merge, but git has it while it lasts.
    Path merging = repo.layout().gitDir().resolve(MERGE_HEAD.name());
    if (!states.changed().getOrDefault(MERGE_HEAD, "").isEmpty() && Files.exists(merging)) {
      Files.write(
          after.repo().layout().gitDir().resolve(MERGE_HEAD.name()), Files.readAllBytes(merging));
    }
    return grader.read(after.repo(), after.remotes()).with(files);
  }

  /** A remote has what its tracking branches say, and the tags that the request did not send. */
  private static List<KeptCase.Remote> remotes(Repo copy, List<RemoteUpdate> pushes) {
    List<KeptCase.Remote> remotes = new ArrayList<>();
    for (String name : copy.remotes()) {
      String prefix = RemoteBranches.prefix(copy, name);
      List<String> refs = new ArrayList<>();
      copy.refs()
          .forEach(
              (ref, id) -> {
                boolean sent =
                    pushes.stream()
                        .anyMatch(
                            push ->
                                push.remote().equals(name)
                                    && push.ref().equals(ref)
                                    && push.commit() != null);
                if (ref.startsWith(prefix) && !ref.equals(prefix + "HEAD")) {
                  refs.add(id + " refs/heads/" + RawRecords.raw(ref.substring(prefix.length())));
                } else if (ref.startsWith("refs/tags/") && !sent) {
                  refs.add(id + " " + RawRecords.raw(ref));
                }
              });
      List<String> urls =
          Stream.of(".url", ".pushurl")
              .flatMap(key -> ConfigEntry.values(copy, "remote." + name + key).stream())
              .toList();
      remotes.add(new KeptCase.Remote(name, urls, refs));
    }
    return remotes;
  }
}
