package gitagent.tools.part;

import gitagent.contract.Dialogue;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.patch.Excerpt;
import gitagent.patch.NamedHunk;
import gitagent.patch.Weave;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Shows hunks one at a time, and gives the ids of those that a person takes. */
final class HunkPicker {
  private static final String HELP =
      "y takes it, n leaves it, s splits it at its unchanged lines, a takes it and all the rest, and q leaves it and all the rest.";

  private final Repo repo;
  private final Dialogue person;
  private final String verb;
  private final List<String> taken = new ArrayList<>();

  /** The answer that stands for all further hunks, once there is one. */
  private @Nullable String standing;

  HunkPicker(Repo repo, Dialogue person, String verb) {
    this.repo = repo;
    this.person = person;
    this.verb = verb;
  }

  List<String> pick(List<NamedHunk> hunks) {
    if (hunks.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "There are no lines there to " + verb.toLowerCase(Locale.ROOT) + ".",
          "get_working_diff shows what is staged and what is not.");
    }
    for (int at = 0; at < hunks.size(); at++) {
      NamedHunk hunk = hunks.get(at);
      String heading = hunk.file().path() + ", hunk " + (at + 1) + " of " + hunks.size();
      List<String> parts = parts(hunk);
      if (ask(
              hunk.id(),
              heading,
              text(hunk),
              parts.size() > 1 && parts.size() == hunk.runs().size())
          .equals("s")) {
        for (int part = 1; part <= parts.size(); part++) {
          ask(
              hunk.id() + "." + part,
              heading + ", part " + part + " of " + parts.size(),
              parts.get(part - 1),
              false);
        }
      }
    }
    if (taken.isEmpty()) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          "No hunk was chosen, so nothing was changed.",
          "Ask again and answer y to a hunk, or name lines, as in \""
              + verb.toLowerCase(Locale.ROOT)
              + " lines 10-20 of FILE\".");
    }
    return taken;
  }

  private String ask(String id, String heading, String diff, boolean splits) {
    String answer = standing;
    if (answer == null) {
      person.show(heading, diff.replace("\r\n", "\n"));
    }
    while (answer == null) {
      String typed =
          person.ask(verb + " this? [y, N, " + (splits ? "s, " : "") + "a, q, ?]").orElse("q");
      if (typed.matches("|y|yes|n|no|a|all|q|quit") || (splits && typed.matches("s|split"))) {
        answer = typed.isEmpty() ? "n" : typed.substring(0, 1);
      } else {
        person.show(HELP, "");
      }
    }
    standing = answer.matches("[aq]") ? answer : null;
    if (answer.matches("[ya]")) {
      taken.add(id);
    }
    return answer;
  }

  /** An untracked file has no diff of git's. */
  private String text(NamedHunk hunk) {
    if (!hunk.text().isEmpty() || standing != null) {
      return hunk.text();
    }
    Excerpt excerpt = new Excerpt();
    excerpt.addNew("", repo, List.of(hunk.file().path()));
    return excerpt.text("");
  }

  /** Each stretch of changed lines, with the unchanged line on either side. */
  private static List<String> parts(NamedHunk hunk) {
    List<String> lines = Weave.split(hunk.text());
    List<String> parts = new ArrayList<>();
    for (int from = 1; from < lines.size() && parts.size() < hunk.runs().size(); from++) {
      int to = from;
      while (to < lines.size() && lines.get(to).matches("(?s)[-+\\\\].*")) {
        to++;
      }
      if (to > from) {
        parts.add(
            "@@ line "
                + (hunk.runs().get(parts.size()).newFrom() + 1)
                + " @@\n"
                + String.join(
                    "", lines.subList(Math.max(1, from - 1), Math.min(lines.size(), to + 1))));
        from = to;
      }
    }
    return parts;
  }
}
