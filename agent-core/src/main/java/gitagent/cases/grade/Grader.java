package gitagent.cases.grade;

import gitagent.cases.CaseConfig;
import gitagent.git.ConfigEntry;
import gitagent.git.GitCommand;
import gitagent.git.IndexListing;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.worktree.FileState;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compares the ends of one request, without what two right answers may differ in: dates, hashes,
 * and the words of a message that the request left open.
 */
public final class Grader {
  /** What counts of a message that is new, and that the request does not spell out. */
  public enum OpenMessages {
    NOTHING,
    /** Its {@link MessageForm}. */
    FORM
  }

  private static final Pattern SETTINGS = Pattern.compile("(branch|user|remote|pull|push)\\..*");
  private static final GitCommand LOG =
      GitCommand.of("log", "-z", "--format=%H%n%T%n%ae%n%P%n%s%n%b");

  private final Map<String, EndState.Made> old;
  private final Collection<String> oldTips;
  private final Set<String> oldSubjects;
  private final List<String> oldStashes;
  private final String request;
  private final OpenMessages open;

  /** Reads the history as it is before the request. */
  public Grader(Repo start, String request, OpenMessages open) {
    this.request = request;
    this.open = open;
    old = commits(start, LOG.with("--all", "--reflog", "--"), Map.of());
    oldTips = start.refs().values();
    oldStashes = start.stashes().stream().map(Stash::hash).toList();
    oldSubjects = old.values().stream().map(EndState.Made::subject).collect(Collectors.toSet());
  }

  /** Whether a key of the config is part of an end state. */
  public static boolean grades(String key) {
    return SETTINGS.matcher(key).matches() || CaseConfig.takes(key);
  }

  /**
   * Reads the repository as it is now.
   *
   * @param remotes the bare repositories on this disk that it pushes to, by name
   */
  public EndState read(Repo any, Map<String, Path> remotes) throws IOException {
    Repo repo = any.fresh();
    Map<String, String> refs = new TreeMap<>();
    Map<String, EndState.Made> commits = new TreeMap<>();
    history(repo, "", repo.layout().gitDir(), refs, commits);
    if (repo.branch().isEmpty()) {
      refs.put("HEAD", "commit " + repo.require("HEAD"));
    }
    remotes.forEach((name, gitDir) -> history(repo, name + " ", gitDir, refs, commits));

    Map<String, String> config = new TreeMap<>();
    for (ConfigEntry entry : repo.configEntries()) {
      if (entry.scope().equals("local") && grades(entry.key())) {
        config.merge(entry.key(), entry.value(), (one, next) -> one + "\n" + next);
      }
    }
    Map<String, String> index = new TreeMap<>();
    IndexListing.scan(
        repo, Set.of(), row -> index.put(row.path().raw(), row.lines().replaceAll("(?m)^. ", "")));
    Map<RepoPath, FileState> files = new HashMap<>();
    addFiles(new WorkTree(repo.root()), RepoPath.ROOT, ObjectFormat.of(repo), files);
    return new EndState(
            repo.branch()
                .map("refs/heads/"::concat)
                .or(() -> repo.verify("HEAD^{tree}"))
                .orElse(""),
            refs,
            commits,
            repo.stashes().stream()
                .map(stash -> oldStashes.contains(stash.hash()) ? stash.hash() : EndState.NEW_STASH)
                .toList(),
            config,
            index,
            repo.verify("MERGE_HEAD^{tree}").orElse(""),
            Map.of())
        .with(files);
  }

  /** A sentence for each way in which an end differs from the wanted one. */
  public List<String> differences(EndState wanted, EndState found) {
    return new Discrepancies(this, wanted, found).all();
  }

  EndState.@Nullable Made commit(EndState state, String id) {
    return state.commits().getOrDefault(id, old.get(id));
  }

  /**
   * A subject counts word for word if the repository had it, or the request spells it out. So does
   * a body in the request.
   */
  boolean isAlike(EndState.Made wanted, EndState.Made found) {
    boolean fixed = isFixed(wanted.subject()) || isFixed(found.subject());
    return (!fixed || wanted.subject().equals(found.subject()))
        && (!request.contains(wanted.body().strip())
            || found.body().contains(wanted.body().strip()))
        && (open == OpenMessages.NOTHING || MessageForm.of(wanted).equals(MessageForm.of(found)));
  }

  private boolean isFixed(String subject) {
    return oldSubjects.contains(subject) || request.contains(subject);
  }

  private void history(
      Repo repo,
      String owner,
      Path gitDir,
      Map<String, String> refs,
      Map<String, EndState.Made> commits) {
    UnaryOperator<GitCommand> there = command -> command.variable("GIT_DIR", gitDir.toString());
    String tip = "%(if)%(*objectname)%(then)%(*objectname)%(else)%(objectname)%(end)";
    GitCommand list =
        GitCommand.of(
            "for-each-ref", "--format=%(refname) %(objecttype) " + tip, "refs/heads", "refs/tags");
    for (String line : repo.text(there.apply(list)).lines().toList()) {
      String[] ref = line.split(" ", 2);
      refs.put(owner + ref[0], ref[1]);
    }
    UnaryOperator<GitCommand> ofNew =
        log ->
            there
                .apply(log.with("--ignore-missing", "--branches", "--tags", "--stdin", "--"))
                .revisions(
                    owner.isEmpty() && repo.branch().isEmpty() ? List.of("HEAD") : List.of(),
                    oldTips);
    Map<String, List<String>> changed = new HashMap<>();
    GitCommand names = GitCommand.of("log", "--format=%x00%H", "--name-only", "--no-renames");
    for (String record : repo.records(ofNew.apply(names))) {
      List<String> lines = record.lines().filter(line -> !line.isEmpty()).toList();
      changed.put(lines.get(0), lines.subList(1, lines.size()));
    }
    commits.putAll(commits(repo, ofNew.apply(LOG), changed));
  }

  private static Map<String, EndState.Made> commits(
      Repo repo, GitCommand log, Map<String, List<String>> changed) {
    Map<String, EndState.Made> commits = new HashMap<>();
    repo.each(
        log,
        record -> {
          String[] f = record.split("\n", 6);
          List<String> parents = f[3].isEmpty() ? List.of() : List.of(f[3].split(" ", -1));
          commits.put(
              f[0],
              new EndState.Made(
                  f[1], f[2], parents, f[4], f[5], changed.getOrDefault(f[0], List.of())));
        });
    return commits;
  }

  private static void addFiles(
      WorkTree tree, RepoPath folder, ObjectFormat format, Map<RepoPath, FileState> files)
      throws IOException {
    for (RepoPath path : tree.list(folder)) {
      if (path.isNamed(".git")) {
        continue;
      }
      if (tree.isDirectory(path)) {
        addFiles(tree, path, format, files);
      } else {
        files.put(path, tree.read(path, format));
      }
    }
  }
}
