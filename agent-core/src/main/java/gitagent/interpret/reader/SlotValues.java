package gitagent.interpret.reader;

import static gitagent.interpret.reader.learned.Placeholder.BRANCH;
import static gitagent.interpret.reader.learned.Placeholder.COMMIT;
import static gitagent.interpret.reader.learned.Placeholder.EMAIL;
import static gitagent.interpret.reader.learned.Placeholder.LINES;
import static gitagent.interpret.reader.learned.Placeholder.N;
import static gitagent.interpret.reader.learned.Placeholder.NAME;
import static gitagent.interpret.reader.learned.Placeholder.PATH;
import static gitagent.interpret.reader.learned.Placeholder.PERSON;
import static gitagent.interpret.reader.learned.Placeholder.REMOTE;
import static gitagent.interpret.reader.learned.Placeholder.STASH;
import static gitagent.interpret.reader.learned.Placeholder.TAG;
import static gitagent.interpret.reader.learned.Placeholder.TEXT;
import static gitagent.interpret.reader.learned.Placeholder.TIME;
import static gitagent.interpret.reader.learned.Placeholder.TRACKING;
import static gitagent.interpret.reader.learned.Placeholder.URL;
import static gitagent.interpret.reader.learned.Placeholder.VERSION;

import gitagent.contract.WorkPath;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.interpret.calls.Lookups;
import gitagent.interpret.calls.PathFinder;
import gitagent.interpret.reader.ground.Mention;
import gitagent.interpret.reader.learned.Placeholder;
import gitagent.journal.Timeline;
import java.util.List;
import java.util.Optional;

/**
 * Says whether a mention fits a slot's type, and with which value.
 *
 * @param current the branch that the earlier clauses end on, or that is being rebased; else empty
 * @param first whether the repository is now as the clause will find it
 */
record SlotValues(Repo repo, String current, boolean first) {
  Optional<String> read(String type, Mention mention) {
    Optional<String> same = Optional.of(mention.value());
    return switch (type) {
      case "none" -> Optional.empty();
      case "text" -> of(mention, TEXT, VERSION, PERSON).map(value -> mention.typed());
      case "name" ->
          of(mention, NAME, VERSION, TEXT)
              .filter(name -> !name.contains(" ") && !name.startsWith("-"));
      case "setting" -> read("text", mention).filter(text -> !text.startsWith("-"));
      case "key" -> read("name", mention).filter(key -> key.contains("."));
      // People look for "TODOs" and mean each TODO.
      case "searched" ->
          read("text", mention).map(text -> text.replaceFirst("^([A-Z]{3,})s$", "$1"));
      case "number" -> of(mention, N).filter(number -> !number.equals("0"));
      case "lines" -> of(mention, LINES);
      case "url" ->
          of(mention, URL, NAME, PATH)
              .map(value -> mention.typed())
              .filter(url -> url.contains("/") && !url.startsWith("-"));
      case "email" -> of(mention, EMAIL);
      case "person" -> of(mention, PERSON, EMAIL, NAME);
      case "author" -> of(mention, PERSON, TEXT, NAME);
      case "pattern" -> read("anypath", mention).filter(path -> !goesWithoutSaying(mention));
      case "since", "until" -> of(mention, TIME);
      case "stash" ->
          of(mention, STASH).or(() -> of(mention, N).map(number -> "stash@{" + number + "}"));
      case "remote" -> of(mention, REMOTE);
      case "tag" -> of(mention, TAG, VERSION);
      case "path" -> of(mention, PATH);
      case "present" ->
          of(mention, PATH).filter(path -> new PathFinder(repo).find(path).isPresent());
      case "anypath" -> of(mention, PATH).or(() -> read("name", mention));
      case "untracked" ->
          of(mention, PATH).filter(path -> isAmong(path, repo.status().untracked()));
      case "changed" ->
          of(mention, PATH).filter(path -> isAmong(path, repo.status().changed(change -> true)));
      case "staged" -> of(mention, PATH).filter(path -> isAmong(path, repo.status().staged()));
      case "edited" -> read("changed", mention).or(() -> read("untracked", mention));
      case "unstaged" ->
          of(mention, PATH)
              .filter(
                  path ->
                      RepoPath.names(repo.status().staged()).stream()
                          .noneMatch(
                              file -> WorkPath.isWithin(file, path.replaceFirst("^:/", ""))));
      case "onlystaged" ->
          read("staged", mention).filter(path -> !isAmong(path, repo.status().unstaged()));
      case "alone" ->
          of(mention, PATH).filter(path -> mention.exists() && isAllOfAnOlderCommit(path));
      case "hash" -> of(mention, COMMIT).filter(commit -> !commit.contains("HEAD"));
      case "local" -> of(mention, BRANCH);
      case "otherlocal" -> of(mention, BRANCH).filter(name -> !name.equals(current));
      case "tracked" ->
          of(mention, BRANCH).filter(name -> repo.config("branch." + name + ".merge").isPresent());
      case "anybranch" -> read("otherlocal", mention).or(() -> read("name", mention));
      case "branch" ->
          of(mention, BRANCH)
              .or(() -> of(mention, TRACKING).map(name -> name.substring(name.indexOf('/') + 1)));
      case "tracking" -> of(mention, TRACKING);
      case "remoteside" ->
          of(mention, TRACKING).or(() -> of(mention, BRANCH).flatMap(this::onRemote));
      case "place" -> of(mention, BRANCH, TRACKING, TAG, COMMIT);
      // A name that counts from HEAD would mean another commit once a step has moved it.
      case "commit" ->
          of(mention, COMMIT, TAG)
              .map(name -> first && name.contains("HEAD") ? repo.resolve(name).orElse(name) : name);
      case "ref" ->
          mention.kind() == BRANCH && !repo.refs().containsKey("refs/heads/" + mention.value())
              ? onRemote(mention.value()).or(() -> same)
              : read("place", mention);
      case "other" -> read("ref", mention).filter(name -> !name.equals(current));
      // To undo "the wip commit", which is the last one, is to go back to its parent.
      case "past" -> read("ref", mention).map(name -> isHead(mention) ? "HEAD~1" : name);
      case "depth" ->
          of(mention, COMMIT)
              .filter(commit -> mention.exists())
              .map(
                  commit ->
                      repo.attempt(GitCommand.of("rev-list", "--count", commit + "..HEAD", "--"))
                          .out()
                          .strip())
              .filter(count -> !count.isEmpty());
      case "side" -> of(mention, BRANCH, TRACKING).flatMap(this::side);
      default -> throw new IllegalStateException("no slot type " + type);
    };
  }

  /** Whether it names what would be meant anyway, so that a form need not have a slot for it. */
  boolean goesWithoutSaying(Mention mention) {
    Lookups lookups = new Lookups(repo);
    return switch (mention.kind()) {
      case BRANCH -> mention.value().equals(current);
      case TRACKING -> lookups.upstream(current).contains(mention.value());
      case REMOTE ->
          repo.config("branch." + current + ".remote")
              .map(List::of)
              .orElseGet(lookups::remote)
              .contains(mention.value());
      case COMMIT -> isHead(mention);
      case PATH -> mention.value().endsWith(".gitignore");
      default -> false;
    };
  }

  boolean holds(String condition) {
    return switch (condition) {
      case "" -> true;
      case Intent.STOPPED, Intent.BISECT -> state(repo).equals(condition);
      case "merge", "rebase" -> repo.operation().map(Operation::id).equals(Optional.of(condition));
      case "journal" -> !Timeline.of(repo).entries(false, 1).isEmpty();
      default -> throw new IllegalStateException("no condition " + condition);
    };
  }

  /** The state as the classifier knows it. */
  static String state(Repo repo) {
    return repo.operation()
        .map(operation -> operation == Operation.BISECT ? Intent.BISECT : Intent.STOPPED)
        .orElse("");
  }

  private boolean isAllOfAnOlderCommit(String path) {
    return new Lookups(repo)
        .lastChange(List.of(path))
        .filter(commit -> !commit.equals(String.valueOf(repo.head().commit())))
        .filter(
            commit ->
                repo.records(
                            GitCommand.of(
                                "diff-tree", "-z", "-r", "--name-only", "--no-commit-id", commit))
                        .size()
                    == 1)
        .isPresent();
  }

  private Optional<String> side(String branch) {
    if (branch.equals(current)) {
      return Optional.of("mine");
    }
    Optional<String> incoming =
        repo.gitFile("MERGE_HEAD")
            .or(() -> repo.gitFile("rebase-merge/onto"))
            .or(() -> repo.resolve("CHERRY_PICK_HEAD"));
    return incoming.filter(commit -> repo.resolve(branch).equals(incoming)).map(commit -> "theirs");
  }

  private boolean isHead(Mention mention) {
    return mention.kind() == COMMIT
        && (mention.value().equals("HEAD")
            || String.valueOf(repo.head().commit()).startsWith(mention.value()));
  }

  private Optional<String> onRemote(String branch) {
    return new Lookups(repo).upstream(branch).stream().findFirst();
  }

  private boolean isAmong(String argument, List<RepoPath> paths) {
    return RepoPath.names(paths).stream()
        .map(new PathFinder(repo)::argument)
        .anyMatch(argument::equals);
  }

  private static Optional<String> of(Mention mention, Placeholder... kinds) {
    return Optional.of(mention.value()).filter(value -> List.of(kinds).contains(mention.kind()));
  }
}
