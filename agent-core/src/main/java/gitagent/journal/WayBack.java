package gitagent.journal;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Layout;
import gitagent.git.Operation;
import gitagent.git.Repo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares what a request left with what is there now, and finds the changes that take it back. */
final class WayBack {
  /** Each goes from the value now to the value before the request. */
  final Map<Key, Change> changes = new LinkedHashMap<>();

  /** What has changed since the request, with its value now. */
  final Map<Key, String> newer = new LinkedHashMap<>();

  /** What cannot be put back. */
  final List<String> warnings = new ArrayList<>();

  /** The stashes before the request, newest first. */
  final List<String> stashOrder = new ArrayList<>();

  /** Git's lock files that the request left when it was killed. */
  final List<Path> staleLocks = new ArrayList<>();

  private final Repo repo;
  private final Contents contents;
  private final Folder folder;
  private final Map<Key, String> now;
  private final Map<Key, Change> done = new LinkedHashMap<>();
  private final Set<Key> editedBetween = new HashSet<>();

  WayBack(Repo repo, List<Snapshot> request) throws IOException {
    this.repo = repo;
    contents = new Contents(repo);
    folder = new Folder(repo.root());
    now = GitParts.read(repo, contents, false);
    for (Snapshot snapshot : request) {
      add(snapshot.body());
    }
    done.values().removeIf(change -> change.from().equals(change.to()));
    readIndex();
    for (Change change : done.values()) {
      compare(change);
    }
    Snapshot last = request.get(request.size() - 1);
    if (last.end() == Snapshot.End.CUT_OFF) {
      afterCrash(new Wreckage(repo, last.label()));
    }
    makeRoom();
    keepHeadWhole();
    leaveOtherWorktrees();
    changes.values().forEach(this::warnIfPushed);
    String operation = repo.operation().map(Operation::id).orElse("");
    if (!operation.isEmpty()
        && !operation.equals(last.operation())
        && changes.keySet().stream().anyMatch(key -> key.is(Part.HEAD) || key.is(Part.INDEX))) {
      throw new Failure(
          ErrorCode.OPERATION_IN_PROGRESS,
          "A " + operation + " has begun since then, and this would change what it works on.",
          "Finish it with continue_operation or leave it with abort_operation first.");
    }
  }

  private void add(Snapshot.Body body) {
    if (stashOrder.isEmpty()) {
      stashOrder.addAll(body.stashes());
    }
    for (Change change : body.changes()) {
      Change earlier = done.get(change.key());
      if (earlier != null && !earlier.to().equals(change.from())) {
        editedBetween.add(change.key());
      }
      done.put(
          change.key(),
          earlier == null ? change : new Change(change.key(), earlier.from(), change.to()));
    }
  }

  private void readIndex() {
    if (done.keySet().stream().anyMatch(key -> key.is(Part.INDEX))) {
      Index.scan(
          repo,
          Index.intended(repo, Dirt.of(repo), contents),
          entry -> {
            Key key = new Key(Part.INDEX, entry.path());
            if (done.containsKey(key)) {
              now.put(key, entry.value());
            }
          });
    }
  }

  private String value(Key key) throws IOException {
    return key.is(Part.FILE)
        ? folder.read(key.name(), contents, Long.MAX_VALUE).value()
        : now.getOrDefault(key, "");
  }

  private void compare(Change change) throws IOException {
    Key key = change.key();
    if (key.is(Part.FILE) && Node.parse(change.from()).is(Node.Kind.UNSAVED)) {
      warnings.add(key.words() + " could not be saved, so it is not restored.");
      return;
    }
    Change back = new Change(key, value(key), change.from());
    if (!back.from().equals(back.to())) {
      changes.put(key, back);
      boolean differs = !back.from().equals(change.to()) || editedBetween.contains(key);
      if (differs && !key.isIncidental() && !back.isDirectory()) {
        newer.put(key, back.from());
      }
    }
  }

  /** Such a request's end was recorded late, so only dates tell its work from what came after. */
  private void afterCrash(Wreckage wreckage) throws IOException {
    staleLocks.addAll(wreckage.locks());
    Layout layout = repo.layout();
    for (Change change : changes.values()) {
      // Any `git status` rewrites the index, so an entry goes by its file's date.
      Path witness =
          switch (change.key().part()) {
            case FILE, INDEX -> folder.path(change.name());
            case STATE -> Names.locate(layout.gitDir(), change.name());
            case REF -> Names.locate(layout.commonDir(), change.name());
            case HEAD -> layout.gitDir().resolve("logs/HEAD");

            case STASH -> layout.commonDir().resolve("logs/refs/stash");
            case CONFIG -> layout.commonDir().resolve("config");
          };

      if (wreckage.isLater(witness) && !change.isDirectory() && !change.key().isIncidental()) {
        newer.put(change.key(), change.from());
      }
    }
  }

  /** A file may have come where a directory must be, or the other way round. */
  private void makeRoom() throws IOException {
    for (Change change : List.copyOf(changes.values())) {
      if (!change.is(Part.FILE) || change.to().isEmpty()) {
        continue;
      }
      for (String parent : Names.parents(change.name())) {
        if (!folder.isDirectory(parent)) {
          force(new Key(Part.FILE, parent), new Node(Node.Kind.DIRECTORY, "", "").value());
        }
      }
      if (Node.parse(change.to()).isLeaf() && folder.isDirectory(change.name())) {
        List<String> inside = new ArrayList<>();
        List<String> nested = new ArrayList<>();
        folder.walk(change.name(), inside, nested);
        if (!nested.isEmpty()) {
          throw Caveats.inTheWay(nested);
        }
        for (String path : inside) {
          force(new Key(Part.FILE, path), "");
        }
      }
    }
  }

  /** Changes something that the request did not, because the rest cannot go back without it. */
  private void force(Key key, String to) throws IOException {
    if (!changes.containsKey(key)) {
      Change change = new Change(key, value(key), to);
      changes.put(key, change);
      if (!change.isDirectory()) {
        newer.put(key, change.from());
      }
    }
  }

  /** The files that come back belong to one commit, so HEAD must end up at that commit. */
  private void keepHeadWhole() throws IOException {
    Change move = changes.get(Key.HEAD);
    Head head = move == null ? GitParts.head(now) : Head.parse(move.to());
    Key branch = new Key(Part.REF, head.ref());
    Change reset = changes.get(branch);
    String tip = reset == null ? value(branch) : reset.to();
    if (head.ref().isEmpty() || tip.equals(head.commit())) {
      return;
    }
    if (move == null) {
      // The branch was checked out afterwards. Detaching leaves the files as they are.
      force(Key.HEAD, new Head("", head.commit()).value());
    } else if (tip.isEmpty()) {
      force(branch, head.commit());
    } else {
      newer.put(branch, value(branch));
    }
  }

  private void warnIfPushed(Change change) {
    boolean moves = !change.from().isEmpty() && !change.to().isEmpty();
    if (moves && change.is(Part.REF) && change.name().startsWith("refs/heads/")) {
      GitCommand holder =
          GitCommand.of(
              "for-each-ref",
              "--count=1",
              "--format=%(refname:short)",
              "--contains",
              change.from(),
              "refs/remotes");
      String remote = repo.attempt(holder).out().strip();
      if (!remote.isEmpty() && !repo.isAncestor(change.from(), change.to())) {
        warnings.add(
            Commit.abbreviate(change.from()) + " stays on " + remote + ": undo changes no remote.");
      }
    }
  }

  private void leaveOtherWorktrees() {
    if (!Files.isDirectory(repo.layout().commonDir().resolve("worktrees"))) {
      return;
    }
    Change move = changes.get(Key.HEAD);
    String target = move == null ? "" : Head.parse(move.to()).ref();
    String own = GitParts.head(now).ref();
    String where = "";
    for (String line : Records.lines(repo, GitCommand.of("worktree", "list", "--porcelain"))) {
      if (line.startsWith("worktree ")) {
        where = Names.text(line.substring("worktree ".length()));
      } else if (line.startsWith("branch ")) {
        Key branch = new Key(Part.REF, line.substring("branch ".length()));
        if (branch.name().equals(own)) {
          continue;
        }
        if (branch.name().equals(target)) {
          throw new Failure(
              ErrorCode.CHANGED_SINCE,
              "The " + branch.words() + " is now checked out in " + where + ".",
              "Switch that worktree to another branch first.");
        }
        if (changes.remove(branch) != null) {
          newer.remove(branch);
          String section = "branch." + branch.name().replaceFirst("^refs/heads/", "") + ".";
          changes.keySet().removeIf(key -> key.is(Part.CONFIG) && key.name().startsWith(section));
          warnings.add(
              "The "
                  + branch.words()
                  + " stays as it is, since the worktree "
                  + where
                  + " has it checked out.");
        }
      }
    }
  }
}
