package gitagent.message;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Words;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a repository's history writes its messages.
 *
 * @param examples its latest subjects, newest first
 */
record Style(Convention convention, boolean chinese, List<String> examples) {
  enum Convention {
    /** The history follows Conventional Commits. */
    CONVENTIONAL,
    /** The history is too short or too mixed to tell, so we write Conventional Commits. */
    UNDECIDED,
    OTHER
  }

  private static final int LOOKED_AT = 20;

  /** So many in a row show that a project has taken the convention up. */
  private static final int STREAK = 5;

  private static final String SCOPE = "(\\([^()\\n]+\\))?!?[:：] ?\\S";
  private static final Pattern USUAL_TYPE =
      Pattern.compile("(?i)(feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)" + SCOPE);
  private static final Pattern ANY_TYPE = Pattern.compile("[a-z]+" + SCOPE);

  static Style of(Repo repo) {
    GitCommand log =
        GitCommand.of("log", "-" + LOOKED_AT, "--no-merges", "--format=%s", "HEAD", "--");
    return of(repo.attempt(log).out().lines().toList());
  }

  static Style of(List<String> subjects) {
    List<String> written =
        subjects.stream()
            .filter(s -> !isGits(s) && !s.isBlank() && !s.equalsIgnoreCase("initial commit"))
            .toList();
    int all = written.size();
    long typed = written.stream().filter(Style::hasUsualType).count();
    long streak = written.stream().takeWhile(Style::hasUsualType).count();
    Convention convention = Convention.UNDECIDED;
    if (streak >= STREAK || (typed >= 2 && typed * 3 >= all * 2L)) {
      convention = Convention.CONVENTIONAL;
    } else if (all >= 3 && typed * 3 < all) {
      convention = Convention.OTHER;
    }
    boolean chinese = all >= 2 && written.stream().filter(Words::isChinese).count() * 2 > all;
    return new Style(convention, chinese, written);
  }

  /** A policy's convention, if there is one, outranks the history's. */
  Style under(@Nullable String policy) {
    if (policy == null) {
      return this;
    }
    return new Style(
        policy.equals("conventional") ? Convention.CONVENTIONAL : Convention.OTHER,
        chinese,
        examples);
  }

  /** "net: fix a leak" is another style, so only the usual types show the convention. */
  static boolean hasUsualType(String subject) {
    return USUAL_TYPE.matcher(subject).lookingAt();
  }

  static boolean hasType(String subject) {
    return hasUsualType(subject) || ANY_TYPE.matcher(subject).lookingAt();
  }

  /** Whether git chose this subject, as it does under any convention. */
  static boolean isGits(String subject) {
    return Stream.of(
            "Merge branch ",
            "Merge remote-",
            "Merge pull ",
            "Merge tag ",
            "Merge commit ",
            "Revert \"",
            "fixup! ",
            "squash! ",
            "amend! ")
        .anyMatch(subject::startsWith);
  }
}
