package gitagent.interpret.reader.ground;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.git.Status;
import gitagent.interpret.calls.PathFinder;
import gitagent.interpret.reader.learned.Placeholder;
import gitagent.interpret.reader.learned.WordOdds;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The repository's things that a request may name. A way of naming one costs more the more things
 * it could fit, so a word is not taken for one of ten thousand files on weak evidence.
 */
final class KnownNames {
  private static final int COMMITS = 100;
  private static final int COMMITS_FOR_FILES = 20;
  private static final int MOST_FOR_SLIPS = 2_000;
  private static final int MOST_EDITED = 30;
  private static final int EDIT_BYTES = 100_000;
  private static final Pattern ROOT = Pattern.compile("(?i)first commit|第一[个次] ?(提交|commit)");
  private static final Pattern REVISION =
      Pattern.compile(
          "(?i)[0-9a-f]{6,64}|(orig_|fetch_)?head|[\\w./-]+([~^]\\d*|@\\{\\w+})+|\\S+\\.\\.\\w\\S*");

  private final Repo repo;
  private final RequestText request;
  private final NameFinder finder;

  private KnownNames(Repo repo, RequestText request, WordOdds odds) {
    this.repo = repo;
    this.request = request;
    finder = new NameFinder(request, odds);
  }

  static List<Mention> in(RequestText request, Repo repo, WordOdds odds) {
    KnownNames names = new KnownNames(repo, request, odds);
    names.findRefs();
    names.findRevisions();
    names.findRoot();
    if (names.finder.hasTellingWords()) {
      List<Commit> commits =
          repo.refs().isEmpty()
              ? List.of()
              : repo.log(
                  List.of("-" + COMMITS, "--branches", "--remotes", "--ignore-missing", "HEAD"));
      names.findCommits(commits);
      names.findFiles(commits);
      names.findStashes();
      names.findByEdits();
    }
    return names.finder.found();
  }

  private void findRefs() {
    List<String> local = repo.names("refs/heads/");
    local.forEach(branch -> findBranch(branch, 1));
    for (String tracking : repo.names("refs/remotes/")) {
      String[] parts = tracking.split("/", 2);
      if (parts.length == 2 && !parts[1].equals("HEAD")) {
        finder.whole(tracking, Placeholder.TRACKING, tracking, 1);
        finder.misspelt(tracking, Placeholder.TRACKING, tracking, 2);
        for (String owner :
            List.of(
                parts[0] + " ",
                parts[0] + "'s ",
                parts[0] + " 的 ",
                "remote ",
                "remote's ",
                "远程 ",
                "远程",
                "远程的 ",
                "远端 ",
                "远端的 ")) {
          finder.whole(owner + parts[1], Placeholder.TRACKING, tracking, 2.5);
        }
        if (!repo.refs().containsKey("refs/heads/" + parts[1])) {
          findBranch(parts[1], 1.5);
        }
      }
    }
    for (String trunk : Stream.of("main", "master").filter(local::contains).limit(1).toList()) {
      List.of("主分支", "主干", "trunk", "main", "master")
          .forEach(word -> finder.whole(word, Placeholder.BRANCH, trunk, 2.5));
    }
    for (String tag : repo.names("refs/tags/")) {
      finder.whole(tag, Placeholder.TAG, tag, 0.5);
      finder.whole(tag.replaceFirst("^v", ""), Placeholder.TAG, tag, 1);
      finder.whole(tag.replaceFirst("\\.0$", ""), Placeholder.TAG, tag, 2.5);
    }
    for (String remote : repo.remotes()) {
      finder.whole(remote, Placeholder.REMOTE, remote, 0.5);
      finder.misspelt(remote, Placeholder.REMOTE, remote, 1);
    }
  }

  private void findBranch(String branch, double cost) {
    finder.whole(branch, Placeholder.BRANCH, branch, cost);
    finder.misspelt(branch, Placeholder.BRANCH, branch, cost);
    finder.someWords(branch, Placeholder.BRANCH, branch, cost + 2.5);
  }

  private void findRevisions() {
    for (int at = 0; at < request.tokens().size(); at++) {
      RequestText.Stretch word = request.stretch(at, at + 1);
      if (REVISION.matcher(word.typed()).matches() && !word.typed().startsWith("stash@")) {
        String revision = word.typed().replaceAll("(?i)\\bhead\\b", "HEAD");
        if (Stream.of(revision.split("\\.\\.", 2)).allMatch(end -> repo.resolve(end).isPresent())) {
          // The examples mostly keep a bare HEAD as a word.
          finder.add(word.as(Placeholder.COMMIT, revision, revision.equals("HEAD") ? 3 : 0.5));
        }
      }
    }
  }

  private void findRoot() {
    if (ROOT.matcher(request.text()).find() && repo.head().commit() != null) {
      String root =
          repo.text(GitCommand.of("rev-list", "--first-parent", "--max-parents=0", "HEAD", "--"))
              .strip();
      List.of("first", "very first", "第一个", "第一次")
          .forEach(words -> finder.whole(words, Placeholder.COMMIT, root, 3));
    }
  }

  /** "The retry change" is the file whose edits have that word. */
  private void findByEdits() {
    if (repo.status().head() != null
        && !repo.status().changes().isEmpty()
        && repo.status().changes().size() <= MOST_EDITED
        && finder.hasRareWords()) {
      GitCommand diff =
          GitCommand.of(
              "diff",
              "--no-ext-diff",
              "--no-textconv",
              "--no-color",
              "--no-prefix",
              "--no-relative",
              "-U0",
              "HEAD",
              "--");
      String edits =
          repo.stream(
                  diff,
                  out -> {
                    byte[] start = out.readNBytes(EDIT_BYTES);
                    out.transferTo(OutputStream.nullOutputStream());
                    return new String(start, UTF_8);
                  })
              .out();
      for (Status.Change change : repo.status().changes()) {
        int from = edits.indexOf("\n+++ " + change.name() + "\n");
        int to = edits.indexOf("\ndiff ", from + 1);
        if (from >= 0) {
          finder.rareWordOf(
              edits.substring(from, to < 0 ? edits.length() : to),
              Placeholder.PATH,
              new PathFinder(repo).argument(change.name()),
              7);
        }
      }
    }
  }

  private void findCommits(List<Commit> commits) {
    Set<String> authors = new HashSet<>();
    for (int age = 0; age < commits.size(); age++) {
      Commit commit = commits.get(age);
      String hash = commit.hash().substring(0, 12);
      double cost = 1 + Math.log(age + 2) / 2;
      finder.whole(commit.subject(), Placeholder.COMMIT, hash, cost);
      finder.someWords(commit.subject(), Placeholder.COMMIT, hash, cost + 1.5);
      if (authors.add(commit.author())) {
        finder.whole(commit.author(), Placeholder.PERSON, commit.author(), 1);
        finder.nickname(commit.author().split(" ", 2)[0], Placeholder.PERSON, commit.author(), 2);
      }
    }
  }

  private void findStashes() {
    for (Stash stash : repo.stashes()) {
      String message = stash.message().substring(stash.message().indexOf(':') + 1).strip();
      finder.whole(message, Placeholder.STASH, stash.name(), 1);
      finder.someWords(message, Placeholder.STASH, stash.name(), 3);
    }
  }

  /**
   * The changed files come first, then all that are tracked, then those that came or went lately.
   */
  private void findFiles(List<Commit> commits) {
    Status status = repo.status();
    List<String> changed =
        Stream.of(
                status.changes().stream().map(Status.Change::name).toList(),
                RepoPath.names(status.conflicts()),
                status.untrackedNames())
            .flatMap(List::stream)
            .toList();
    findPaths(changed, 0.5);
    findPaths(repo.records(GitCommand.of("ls-files", "-z")), 1);
    if (!commits.isEmpty()) {
      GitCommand cameOrWent =
          GitCommand.of(
              "log",
              "-z",
              "--no-walk",
              "--format=",
              "--name-only",
              "--no-renames",
              "--no-follow",
              "--diff-filter=AD");
      findPaths(
          repo.records(
              cameOrWent
                  .with(commits.stream().limit(COMMITS_FOR_FILES).map(Commit::hash).toList())
                  .with("--")),
          1.5);
    }
    PathFinder paths = new PathFinder(repo);
    for (int at = 0; at < request.tokens().size(); at++) {
      RequestText.Stretch word = request.stretch(at, at + 1);
      if (!request.tokens().get(at).isPause() && word.typed().matches(".*[./].*")) {
        paths
            .find(word.typed())
            .ifPresent(path -> finder.add(word.as(Placeholder.PATH, path, 0.2)));
      }
    }
  }

  private void findPaths(List<String> files, double cost) {
    PathFinder paths = new PathFinder(repo);
    double among = Math.log(files.size() + 1) / 2;
    Set<String> directories = new HashSet<>();
    for (String file : files) {
      String path = file.endsWith("/") ? file.substring(0, file.length() - 1) : file;
      String value = paths.argument(path);
      String name = path.substring(path.lastIndexOf('/') + 1);
      int dot = name.lastIndexOf('.');
      finder.nickname(path, Placeholder.PATH, value, cost);
      finder.nickname(name, Placeholder.PATH, value, cost + 0.3);
      finder.nickname(
          dot > 0 ? name.substring(0, dot) : name.substring(dot + 1),
          Placeholder.PATH,
          value,
          cost + 1.5 + among);
      if (files.size() <= MOST_FOR_SLIPS) {
        finder.misspelt(name, Placeholder.PATH, value, cost + among);
        finder.misspelt(path, Placeholder.PATH, value, cost + among);
        finder.someWords(name, Placeholder.PATH, value, cost + 3 + among);
      }
      for (int slash = path.lastIndexOf('/');
          slash > 0 && directories.add(path.substring(0, slash));
          slash = path.lastIndexOf('/', slash - 1)) {
        finder.nickname(
            path.substring(0, slash),
            Placeholder.PATH,
            paths.argument(path.substring(0, slash)),
            cost + 1.5);
      }
    }
  }
}
