package gitagent.rehearsal;

import static gitagent.rehearsal.RandomCall.Replace.COMMITS;
import static gitagent.rehearsal.RandomCall.Replace.STAGED_VERSION;
import static gitagent.rehearsal.RandomCall.Replace.STASH;
import static gitagent.rehearsal.RandomCall.git;

import gitagent.git.RepoPath;
import gitagent.llm.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Draws one to three calls that are likely to succeed. It keeps a rough guess of what each call
 * leaves for the next; a wrong guess only makes a plan that must be refused.
 */
final class RandomPlan {
  private static final List<String> BRANCHES =
      List.of("main", "one", "two", "three", "three/deep", "four");
  private static final List<List<String>> OPERATIONS =
      List.of(
          List.of("rebase-merge/orig-head", "rebase"),
          List.of("MERGE_HEAD", "merge"),
          List.of("REVERT_HEAD", "revert"),
          List.of("CHERRY_PICK_HEAD", "cherry-pick"));
  private static final String HEADS = "refs/heads/";

  private final Dice dice;
  private final Observation seen;
  private final List<String> others = new ArrayList<>();
  private final List<String> unmerged = new ArrayList<>();
  private final List<RepoPath> tracked;
  private final List<RepoPath> edited = new ArrayList<>();
  private final List<RepoPath> staged = new ArrayList<>();
  private final List<RepoPath> untracked = new ArrayList<>();
  private final ObjectReader objects;
  private String head;
  private String branch;
  private int stashes;
  private int depth;

  /** A call that is worth drawing, and what it is expected to do to the guess. */
  private record Option(RandomCall call, Runnable then) {}

  private final List<Option> options = new ArrayList<>();

  private RandomPlan(Dice dice, Observation seen, ObjectReader objects) {
    this.dice = dice;
    this.seen = seen;
    branch = seen.branch().replace(HEADS, "");
    stashes = seen.stashes().size();
    this.objects = objects;
    head = seen.refs().get("HEAD");
    Set<String> history = objects.history(List.of(head));
    for (String name : BRANCHES) {
      if (seen.refs().containsKey(HEADS + name) && !name.equals(branch)) {
        others.add(name);
        if (!history.contains(seen.refs().get(HEADS + name))) {
          unmerged.add(name);
        }
      }
    }
    for (String id = head; !objects.parents(id).isEmpty(); id = objects.parents(id).get(0)) {
      depth++;
    }
    tracked = new ArrayList<>(seen.index().keySet());
    tracked.removeIf(path -> seen.index().get(path).get(0).contains(" 160000 "));
    for (RepoPath path : tracked) {
      String id = seen.index().get(path).get(0).split(" ", 4)[2];
      DiskEntry file = seen.files().get(path);
      if (file == null
          || !(id.equals(seen.blobId(file.content()))
              || id.equals(seen.blobId(file.content().replace("\r\n", "\n"))))) {
        edited.add(path);
      }
      if (!id.equals(objects.files(head).get(path))
          && !seen.index().get(path).get(0).startsWith("N")) {
        staged.add(path);
      }
    }
    seen.files().keySet().stream()
        .filter(path -> !seen.files().get(path).isDirectory() && !seen.index().containsKey(path))
        .filter(path -> !path.raw().matches("(?s)(module|nested|build)/.*|.*\\.log"))
        .forEach(untracked::add);
  }

  static List<RandomCall> draw(Dice dice, Observation seen, ObjectReader objects) {
    RandomPlan plan = new RandomPlan(dice, seen, objects);
    if (seen.hasOperation() || seen.hasParkedWork() || !seen.conflicts().isEmpty()) {
      return plan.wayOut();
    }
    return Stream.generate(plan::next).limit(1 + dice.below(3)).toList();
  }

  /** Resolves conflicts and goes on, or gives up. */
  private List<RandomCall> wayOut() {
    List<RepoPath> open = seen.conflicts();
    boolean operation = seen.hasOperation() || seen.hasParkedWork();
    if (dice.oneIn(4) || open.size() > 3) {
      return List.of(
          operation
              ? control("abort")
              : twins(ToolCall.of("force_reset", "hash", "HEAD"), git("reset", "--hard")));
    }
    List<RandomCall> calls = new ArrayList<>();
    if (open.size() > 2
        || !open.stream().allMatch(RepoPath::isText)
        || (!open.isEmpty() && dice.oneIn(4))) {
      calls.add(RandomCall.of(git("add", "-A")).replacing(STAGED_VERSION));
    } else {
      for (RepoPath path : open) {
        calls.add(
            RandomCall.of(
                ToolCall.of(
                    "resolve_conflict",
                    "path",
                    path.toString(),
                    "side",
                    dice.pick("ours", "theirs"))));
      }
    }
    if (operation && (calls.isEmpty() || !dice.oneIn(3))) {
      calls.add(control("continue").replacing(COMMITS));
    }
    return calls;
  }

  private RandomCall control(String action) {
    ToolCall typed = ToolCall.of(action + "_operation");
    for (List<String> sign : OPERATIONS) {
      if (seen.underWay().containsKey(RepoPath.of(sign.get(0)))) {
        return twins(typed, git(sign.get(1), "--" + action));
      }
    }
    return RandomCall.of(typed);
  }

  private RandomCall next() {
    options.clear();
    while (options.isEmpty()) {
      switch (dice.below(9)) {
        case 0 -> offerIndex();
        case 1 -> offerFiles();
        case 2 -> offerCommits();
        case 3 -> offerStashes();
        case 4 -> offerSwitches();
        case 5 -> offerMerges();
        case 6 -> offerRewrites();
        case 7 -> offerReshaping();
        default -> offerRefs();
      }
    }
    Option chosen = dice.pick(options);
    chosen.then.run();
    return chosen.call;
  }

  private void offerIndex() {
    List<RepoPath> unstaged = Stream.concat(edited.stream(), untracked.stream()).toList();
    if (!unstaged.isEmpty()) {
      String path = argument(unstaged);
      Runnable added = () -> staged.addAll(unstaged);
      offer(
          twins(ToolCall.of("stage_files", "paths", List.of(path)), git("add", "--", path))
              .replacing(STAGED_VERSION),
          added);
      offer(RandomCall.of(git("add", dice.pick("-A", "-u"))).replacing(STAGED_VERSION), added);
    }
    if (!untracked.isEmpty()) {
      offer(git("add", "-N", "--", name(untracked)));
    }
    if (!staged.isEmpty()) {
      String path = argument(staged);
      ToolCall raw =
          dice.oneIn(2) ? git("restore", "--staged", "--", path) : git("reset", "--", path);
      offer(twins(ToolCall.of("unstage_files", "paths", List.of(path)), raw), staged::clear);
    }
    if (!tracked.isEmpty()) {
      offer(RandomCall.of(git("rm", "-r", "--cached", "--", name(tracked))), this::markStaged);
    }
  }

  private void offerFiles() {
    if (!edited.isEmpty()) {
      String path = argument(edited);
      offer(
          twins(
              ToolCall.of("discard_changes", "path", path),
              git("restore", "--staged", "--worktree", "--", path)),
          edited::clear);
      offer(RandomCall.of(git(dice.pick("restore", "checkout"), "--", path)), edited::clear);
    }
    if (!untracked.isEmpty()) {
      offer(twins(ToolCall.of("clean_untracked"), git("clean", "-fd")), untracked::clear);
      offer(RandomCall.of(git("clean", dice.pick("-fdx", "-fdX", "-f"))), untracked::clear);
    }
    String where = dice.pick(".", ".", "dir");
    offer(RandomCall.of(git("checkout", commit(), "--", where)), this::markStaged);
    offer(git("restore", "--source", commit(), "--", where));
    if (!tracked.isEmpty()) {
      String moved = name(tracked).replaceFirst("(?s)/.*", "");
      String to = "moved" + dice.below(100);
      offer(
          RandomCall.of(
              dice.oneIn(4)
                  ? git("mv", "-f", "--", name(tracked), "out.log")
                  : git("mv", "--", moved, to)),
          this::markStaged);
    }
  }

  private void offerCommits() {
    String message = message();
    Runnable committed =
        () -> {
          depth++;
          staged.clear();
        };
    Runnable committedAll =
        () -> {
          depth++;
          clean();
        };
    if (!staged.isEmpty()) {
      offer(
          twins(ToolCall.of("commit_changes", "message", message), git("commit", "-m", message)),
          committed);
      offer(
          twins(ToolCall.of("amend_commit"), git("commit", "--amend", "--no-edit"))
              .replacing(COMMITS),
          staged::clear);
    }
    if (!edited.isEmpty()) {
      String path = argument(edited);
      offer(
          twins(
                  ToolCall.of("commit_changes", "message", message, "all", true),
                  git("commit", "-a", "-m", message))
              .replacing(STAGED_VERSION),
          committedAll);
      offer(
          twins(
                  ToolCall.of("commit_changes", "message", message, "paths", List.of(path)),
                  git("commit", "-m", message, "--", path))
              .replacing(STAGED_VERSION),
          committedAll);
      offer(
          RandomCall.of(ToolCall.of("amend_commit", "paths", List.of(path)))
              .replacing(STAGED_VERSION, COMMITS),
          edited::clear);
    } else if (!untracked.isEmpty()) {
      offer(
          RandomCall.of(ToolCall.of("commit_changes", "message", message, "all", true))
              .replacing(STAGED_VERSION),
          () -> {
            committedAll.run();
            untracked.clear();
          });
    }
  }

  private void offerStashes() {
    Runnable pushed =
        () -> {
          stashes++;
          clean();
          untracked.clear();
        };
    if (isDirty() || !untracked.isEmpty()) {
      offer(twins(ToolCall.of("stash_push"), git("stash", "-u")), pushed);
    }
    if (!edited.isEmpty()) {
      offer(RandomCall.of(git("stash", "push", dice.pick("-q", "--keep-index", "--all"))), pushed);
      offer(RandomCall.of(ToolCall.of("stash_push", "paths", List.of(argument(edited)))), pushed);
    }
    if (stashes > 0) {
      String stash = "stash@{" + dice.below(stashes) + "}";
      offer(
          twins(ToolCall.of("stash_pop", "stash", stash), git("stash", "pop", stash))
              .replacing(STASH),
          () -> {
            stashes--;
            markStaged();
          });
      offer(RandomCall.of(git("stash", "apply", stash)), this::markStaged);
      if (dice.oneIn(2)) {
        offer(
            twins(ToolCall.of("stash_drop", "stash", stash), git("stash", "drop", stash)),
            () -> stashes--);
      }
    }
  }

  private void offerSwitches() {
    String name = others.isEmpty() ? null : dice.pick(others);
    if (name != null && isWorthTrying(name)) {
      offer(
          twins(
              ToolCall.of("switch_branch", "name", name),
              git(dice.pick("switch", "checkout"), name)),
          () -> standOn(name));
      offer(RandomCall.of(ToolCall.of("switch_branch", "name", name)), () -> standOn(name));
    }
    if (name != null) {
      offer(
          RandomCall.of(git("checkout", dice.pick("-f", staged.isEmpty() ? "-m" : "-f"), name)),
          () -> standOn(name));
    }
    String fresh = freshBranch();
    String start = commit();
    if (fresh != null && isWorthTrying(start)) {
      offer(
          twins(
              ToolCall.of("create_branch", "name", fresh, "start", start),
              git("switch", "-c", fresh, start)),
          () -> standOn(fresh));
    }
    if (dice.oneIn(3) && isWorthTrying(start)) {
      offer(RandomCall.of(git("switch", "--detach", start)), () -> standOn(""));
    }
  }

  private void offerMerges() {
    String other = unmerged.isEmpty() ? null : dice.pick(unmerged);
    if (other != null && (dice.oneIn(2) || isWorthTrying(other))) {
      Runnable merged = () -> unmerged.remove(other);
      offerCarried(
          ToolCall.of("merge_branch", "target", other, "allow_uncommitted", true),
          git("merge", other),
          merged);
      offerCarried(ToolCall.of("rebase_branch", "onto", other), git("rebase", other), merged);
      offerCarried(ToolCall.of("cherry_pick", "ref", other), git("cherry-pick", other), merged);
      if (!isDirty()) {
        offer(
            RandomCall.of(git("merge", dice.pick("--squash", "--no-ff", "--no-commit"), other)),
            merged);
      }
    }
    if (depth > 1) {
      String commit = dice.pick("HEAD", "HEAD", "HEAD~1");
      offerCarried(
          ToolCall.of("revert_commit", "ref", commit),
          git("revert", "--no-edit", commit),
          () -> depth++);
    }
  }

  private void offerRewrites() {
    String message = message();
    offer(
        twins(
            ToolCall.of("reword_commit", "ref", "HEAD", "message", message),
            git("commit", "--amend", "--only", "-m", message)),
        () -> {});
    String target = commit();
    offer(
        twins(ToolCall.of("force_reset", "hash", target), git("reset", "--hard", target)),
        () -> {
          depth = 0;
          clean();
        });
    if (isWorthTrying(target)) {
      offer(RandomCall.of(git("reset", dice.pick("--keep", "--merge"), target)), () -> depth = 0);
    }
    if (depth > 1) {
      Runnable shorter = () -> depth--;
      offer(ToolCall.of("reword_commit", "ref", "HEAD~1", "message", message));
      offer(
          RandomCall.of(ToolCall.of("squash_commits", "count", 2, "message", message))
              .replacing(COMMITS),
          shorter);
      offer(RandomCall.of(ToolCall.of("drop_commit", "ref", dice.pick("HEAD", "HEAD~1"))), shorter);
      offer(
          twins(rollback(false), git("reset", "--soft", "HEAD~1")).replacing(COMMITS),
          () -> {
            depth--;
            markStaged();
          });
      offer(twins(rollback(true), git("reset", "--hard", "HEAD~1")), shorter);
      offer(RandomCall.of(git("reset", "HEAD~1")).replacing(COMMITS), shorter);
    }
  }

  private void offerReshaping() {
    String lines = dice.pick("1-4", "3-", "1,6-9");
    if (!edited.isEmpty()) {
      List<String> file = List.of(name(edited));
      for (String tool : List.of("stage_files", "stash_push", "amend_commit")) {
        offer(
            RandomCall.of(ToolCall.of(tool, "paths", file, "lines", lines))
                .replacing(STAGED_VERSION, COMMITS),
            () -> {});
      }
      offer(ToolCall.of("discard_changes", "path", file.get(0), "lines", lines));
      offer(
          RandomCall.of(ToolCall.of("absorb", "base", "HEAD~" + depth)).replacing(COMMITS),
          () -> {});
    }
    if (!staged.isEmpty()) {
      offer(ToolCall.of("unstage_files", "paths", List.of(name(staged)), "lines", lines));
    }
    if (depth > 1) {
      offer(ToolCall.of("move_commits", "refs", List.of("HEAD"), "before", "HEAD~1"));
      offer(
          ToolCall.of(
              "move_commits",
              "refs",
              List.of(dice.pick("HEAD", "HEAD~1")),
              "to",
              dice.pick(BRANCHES)));
      offer(ToolCall.of("split_commit", "ref", dice.pick("HEAD", "HEAD~1")));
      offer(
          RandomCall.of(ToolCall.of("amend_commit", "ref", "HEAD~1", "paths", List.of(".")))
              .replacing(STAGED_VERSION, COMMITS),
          this::clean);
    }
    offer(ToolCall.of(dice.pick("sync", "clean_branches")));
  }

  private void offerRefs() {
    String tag = "v" + (1 + dice.below(1000));
    String commit = commit();
    offer(
        twins(ToolCall.of("create_tag", "name", tag, "ref", commit), git("tag", tag, commit)),
        () -> {});
    offer(ToolCall.of("create_tag", "name", tag, "message", message()));
    offer(git("notes", "append", "-m", dice.token(), commit));
    for (String ref : seen.refs().keySet()) {
      if (ref.startsWith("refs/tags/") && dice.oneIn(3)) {
        offer(git("tag", "-d", ref.substring("refs/tags/".length())));
      } else if (ref.startsWith("refs/notes/") && dice.oneIn(3)) {
        offer(git("notes", "add", "-f", "-m", dice.token(), commit));
      }
    }
    if (others.size() > 1) {
      String name = dice.pick(others);
      Runnable gone =
          () -> {
            others.remove(name);
            unmerged.remove(name);
          };
      offer(
          twins(
              ToolCall.of("delete_branch", "name", name, "force", true), git("branch", "-D", name)),
          gone);
      offer(git("branch", "-f", name, commit));
    }
    String fresh = freshBranch();
    if (fresh != null) {
      offer(
          twins(
              ToolCall.of("create_branch", "name", fresh, "start", commit, "switch", false),
              git("branch", fresh, commit)),
          () -> others.add(fresh));
      if (!branch.isEmpty()) {
        offer(RandomCall.of(git("branch", "-m", fresh)), () -> branch = fresh);
      }
    }
  }

  private void offer(ToolCall call) {
    offer(RandomCall.of(call), () -> {});
  }

  private void offer(RandomCall call, Runnable then) {
    options.add(new Option(call, then));
  }

  /** The typed tool carries edits across, where {@code run_git} needs a tree without any. */
  private void offerCarried(ToolCall typed, ToolCall raw, Runnable then) {
    offer(isDirty() ? RandomCall.of(typed) : twins(typed, raw), then);
  }

  /** Either of the two, with the other as its twin. */
  private RandomCall twins(ToolCall typed, ToolCall raw) {
    return dice.oneIn(2)
        ? new RandomCall(typed, raw, Set.of())
        : new RandomCall(raw, typed, Set.of());
  }

  private static ToolCall rollback(boolean hard) {
    return ToolCall.of(
        "rollback_to_commit", "hash", "HEAD~1", "hard", hard, "allow_uncommitted", true);
  }

  /** One of these paths, its directory, or everything. */
  private String argument(List<RepoPath> paths) {
    return switch (dice.below(5)) {
      case 0 -> ".";
      case 1 -> dice.pick(paths).parent().toString();
      default -> name(paths);
    };
  }

  /** A name that is not UTF-8 cannot be an argument, so its directory stands in. */
  private String name(List<RepoPath> paths) {
    RepoPath path = dice.pick(paths);
    return (path.isText() ? path : path.parent()).toString();
  }

  private String commit() {
    return others.isEmpty() || dice.oneIn(2)
        ? "HEAD~" + dice.below(Math.min(depth, 2) + 1)
        : dice.pick(others);
  }

  private String freshBranch() {
    String name = dice.pick(BRANCHES);
    return name.equals(branch) || others.contains(name) ? null : name;
  }

  private String message() {
    return "feat: change number " + dice.below(1000);
  }

  /** Git refuses a checkout that uncommitted work is in the way of, so few of those are drawn. */
  private boolean isWorthTrying(String target) {
    String id = seen.refs().get(HEADS + target);
    if (id == null) {
      id = head;
      int back = target.startsWith("HEAD~") ? Integer.parseInt(target.substring(5)) : 0;
      for (; back > 0 && !objects.parents(id).isEmpty(); back--) {
        id = objects.parents(id).get(0);
      }
    }
    Map<RepoPath, String> here = objects.files(head);
    Map<RepoPath, String> there = objects.files(id);
    return dice.oneIn(8)
        || Stream.of(edited, staged, untracked)
            .flatMap(List::stream)
            .allMatch(path -> Objects.equals(here.get(path), there.get(path)));
  }

  private boolean isDirty() {
    return !edited.isEmpty() || !staged.isEmpty();
  }

  private void clean() {
    edited.clear();
    staged.clear();
  }

  private void markStaged() {
    staged.add(RepoPath.ROOT);
  }

  private void standOn(String name) {
    others.remove(name);
    unmerged.remove(name);
    if (!branch.isEmpty()) {
      others.add(branch);
    }
    branch = name;
    head = seen.refs().getOrDefault(HEADS + name, head);
    depth = 0;
  }
}
