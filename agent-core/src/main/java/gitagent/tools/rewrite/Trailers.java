package gitagent.tools.rewrite;

import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Carries lines such as Change-Id and Co-authored-by from old messages over to a new one. */
public final class Trailers {
  /** A review system takes two of these in one commit, or one in two commits, for an error. */
  private static final String UNIQUE = "change-id";

  private Trailers() {}

  /**
   * The message with the trailers of the commits that it replaces, oldest first. A kind that it has
   * itself is left to it.
   */
  public static String kept(Repo repo, String message, List<Commit> replaced) {
    return kept(repo, message, replaced, new HashSet<>());
  }

  /** The lines that {@link #kept} would add. */
  public static List<String> missing(Repo repo, String message, List<Commit> replaced) {
    String added = kept(repo, message, replaced).substring(message.stripTrailing().length());
    return added.lines().filter(line -> !line.isBlank()).toList();
  }

  /** The same for a commit that is split off, and so is not the same change to a review system. */
  public static String shared(Repo repo, String message, Commit source) {
    return kept(repo, message, List.of(source), new HashSet<>(Set.of(UNIQUE)));
  }

  private static String kept(
      Repo repo, String message, List<Commit> replaced, Set<String> settled) {
    List<String> hashes =
        replaced.stream().filter(commit -> !commit.body().isEmpty()).map(Commit::hash).toList();
    if (hashes.isEmpty() || message.isBlank()) {
      return message;
    }
    List<String> own =
        repo.text(
                GitCommand.of("interpret-trailers", "--parse", "--no-divider")
                    .input(message.stripTrailing() + "\n"))
            .lines()
            .toList();
    own.forEach(line -> settled.add(key(line)));
    List<String> more = new ArrayList<>();
    GitCommand log =
        GitCommand.of("log", "--no-walk=unsorted", "--format=%(trailers:only,unfold)", "--stdin");
    for (String line : repo.text(log.revisions(hashes, List.of())).lines().distinct().toList()) {
      if (!line.isBlank()
          && (key(line).equals(UNIQUE) ? settled.add(UNIQUE) : !settled.contains(key(line)))) {
        more.add(line);
      }
    }
    return more.isEmpty()
        ? message
        : message.stripTrailing() + (own.isEmpty() ? "\n\n" : "\n") + String.join("\n", more);
  }

  /** Any sign can end a key, since trailer.separators chooses which. */
  private static String key(String trailer) {
    return trailer.split("[^\\w-]", 2)[0].toLowerCase(Locale.ROOT);
  }
}
