package gitagent.cli.repl;

import gitagent.cli.render.Escapes;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.repos.RepoList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jspecify.annotations.Nullable;

/** What Tab offers: slash commands, repositories after /repo, else branches and paths. */
final class Completions implements Completer {
  private static final int MOST_PATHS = 2000;

  private final OpenRepositories repositories;

  Completions(OpenRepositories repositories) {
    this.repositories = repositories;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    String word = line.word().substring(0, line.wordCursor());
    try {
      if (line.wordIndex() == 0 && (word.isEmpty() || word.startsWith("/"))) {
        for (SlashCommand slash : SlashCommand.values()) {
          String name = "/" + slash.word();
          candidates.add(new Candidate(name, name, null, slash.help, null, null, true));
        }
      } else if (line.words().get(0).equals("/repo")) {
        new RepoList(repositories.current().environment())
            .all()
            .forEach(repo -> offer(repo.name(), null, candidates));
      } else {
        Repo repo = repositories.current().agent().repo();
        repo.names("refs/heads/").forEach(name -> offer(name, "branches", candidates));
        repo.names("refs/remotes/").stream()
            .filter(name -> !name.endsWith("/HEAD"))
            .forEach(name -> offer(name, "remote branches", candidates));
        paths(repo.environment().directory(), word, candidates);
      }
    } catch (Failure | IOException | UncheckedIOException | InvalidPathException unreadable) {
      // Tab offers what was found so far.
    }
  }

  private static void paths(Path here, String word, List<Candidate> candidates) throws IOException {
    String folder = word.substring(0, word.lastIndexOf('/') + 1);
    String start = word.substring(folder.length());
    try (Stream<Path> entries = Files.list(here.resolve(folder))) {
      entries
          .filter(entry -> fits(entry.getFileName().toString(), start))
          .limit(MOST_PATHS)
          .map(entry -> folder + entry.getFileName() + (Files.isDirectory(entry) ? "/" : ""))
          .forEach(path -> offer(path, "paths", candidates));
    }
  }

  private static boolean fits(String name, String start) {
    return name.startsWith(start)
        && !name.equals(".git")
        && (!name.startsWith(".") || !start.isEmpty());
  }

  /** JLine prints candidates as they are, so a name that needs escaping is left out. */
  private static void offer(String name, @Nullable String group, List<Candidate> candidates) {
    if (Escapes.line(name).equals(name)) {
      candidates.add(new Candidate(name, name, group, null, null, null, !name.endsWith("/")));
    }
  }
}
