package gitagent.text.wording;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the templates that one finished text was made from. It tries every way to divide the text,
 * since a commit's subject may hold the very words that stand between two holes.
 */
final class TemplateSearch {
  /** Looks among the messages, short ones that end in a hole included, and must find one. */
  static final String STEP = "step";

  private static final int MOST_TRIES = 50_000;
  private static final int MOST_SENTENCES = 12;

  /** Git's own output could fit a template with less fixed text than this before its last hole. */
  private static final int TELLING_LENGTH = 24;

  /** A hash at the start of a hole is worth as much as this many fixed characters. */
  private static final int HASH_LENGTH = 7;

  private final List<Catalogue.Rule> rules;
  private final boolean english;
  private final boolean partial;
  private final @Nullable Wariness wariness;
  private final Map<String, Optional<Worded>> found = new HashMap<>();
  private int tries;

  private TemplateSearch(
      Catalogue catalogue, List<Catalogue.Rule> rules, @Nullable Wariness wariness) {
    this.wariness = wariness;
    partial = catalogue.isPartial();
    this.rules = rules;
    english = catalogue.language() == Language.ENGLISH;
  }

  /** The text in the catalogue's words, unless it fits no template or fits in two ways. */
  static Optional<String> word(String text, String group, Catalogue catalogue) {
    List<Catalogue.Rule> rules = catalogue.rulesFor(text);
    return rules.isEmpty()
        ? Optional.empty()
        : new TemplateSearch(catalogue, rules, null).best(text, group).map(Worded::text);
  }

  /** The same, unless its templates also fit with some of what matters inside a hole. */
  static Optional<String> wordWarily(
      String text, String group, Catalogue catalogue, Wariness wariness) {
    return new TemplateSearch(catalogue, catalogue.rulesFor(text), null)
        .best(text, group)
        .filter(
            best ->
                new TemplateSearch(catalogue, best.rules().stream().distinct().toList(), wariness)
                    .best(text, group)
                    .filter(least -> wariness.weight(least) >= wariness.weight(best))
                    .isPresent())
        .map(Worded::text);
  }

  private Optional<Worded> best(String text, String group) {
    return Optional.ofNullable(sentences(text, group))
        .filter(best -> !best.doubtful() && tries <= MOST_TRIES);
  }

  private @Nullable Worded better(@Nullable Worded one, @Nullable Worded other) {
    if (wariness == null || one == null || other == null) {
      return Worded.better(one, other);
    }
    return wariness.weight(one) <= wariness.weight(other) ? one : other;
  }

  private @Nullable Worded sentences(String text, String group) {
    String key = group + ' ' + text;
    Optional<Worded> best = found.get(key);
    if (best == null) {
      best = Optional.ofNullable(divided(text, group));
      found.put(key, best);
    }
    return best.orElse(null);
  }

  private @Nullable Worded divided(String text, String group) {
    Worded best = sentence(text, group, true);
    int end = sentenceEnd(text, 0);
    if (best == null && partial && end < 0) {
      return Worded.verbatim(text);
    }
    for (int tried = 0; end >= 0 && tried < MOST_SENTENCES; tried++) {
      Worded head = sentence(text.substring(0, end), group, false);
      head = head == null && partial && tried == 0 ? Worded.verbatim(text.substring(0, end)) : head;
      String rest = text.substring(end).stripLeading();
      Worded tail = head == null || ++tries > MOST_TRIES ? null : sentences(rest, group);
      if (head != null && tail != null) {
        String gap = text.substring(end, text.length() - rest.length());
        best = better(best, head.then(english || gap.contains("\n") ? gap : "", tail));
      }
      end = sentenceEnd(text, end + 1);
    }
    return best;
  }

  private static int sentenceEnd(String text, int from) {
    for (int at = Math.max(1, from); at < text.length() - 1; at++) {
      char next = text.charAt(at);
      if (next == '\n' || (next == ' ' && ".?!".indexOf(text.charAt(at - 1)) >= 0)) {
        return at;
      }
    }
    return -1;
  }

  /**
   * A template that ends in a hole takes all the rest of a text, so that nothing in git's or a
   * hook's output is read as a sentence of ours.
   */
  private @Nullable Worded sentence(String text, String group, boolean last) {
    Worded best = null;
    for (Catalogue.Rule rule : rules) {
      Template template = rule.english();
      if (text.startsWith(template.first())
          && text.endsWith(template.last())
          && (last || !template.last().isEmpty())
          && belongs(rule, group)) {
        Template wording = Template.parse(rule.entry().wording());
        best = Worded.better(best, fit(text, template.first().length(), rule, wording, List.of()));
      }
    }
    return best;
  }

  private static boolean belongs(Catalogue.Rule rule, String group) {
    Template template = rule.english();
    if (group.equals(Catalogue.MESSAGE) && template.last().isEmpty()) {
      String lead = template.literals().get(template.holes().size() - 1);
      if (template.fixedLength() < TELLING_LENGTH && !lead.stripTrailing().endsWith(":")) {
        return false;
      }
    }
    return rule.entry().groups().contains(group.equals(STEP) ? Catalogue.MESSAGE : group);
  }

  /** Fills the holes after those that are filled, from the text at this place on. */
  private @Nullable Worded fit(
      String text, int from, Catalogue.Rule rule, Template wording, List<Worded> filled) {
    Template template = rule.english();
    int hole = filled.size();
    if (hole == template.holes().size()) {
      return from == text.length() ? finished(rule, wording, filled) : null;
    }
    String next = template.literals().get(hole + 1);
    boolean last = hole == template.holes().size() - 1;
    Worded best = null;
    int end = last ? text.length() - next.length() : text.indexOf(next, from);
    while (end >= from && ++tries <= MOST_TRIES) {
      boolean free = (last && next.isEmpty()) || next.startsWith("\"") || next.startsWith("`");
      // Where two holes touch, the space between their texts belongs to the second.
      boolean early = !last && next.isEmpty() && (end == from || text.startsWith(" ", end - 1));
      Worded value =
          early
              ? null
              : value(
                  text.substring(from, end),
                  template.kindOf(hole + 1),
                  wording.kindOf(hole + 1),
                  free);
      if (value != null) {
        List<Worded> more = new ArrayList<>(filled);
        more.add(value);
        best = better(best, fit(text, end + next.length(), rule, wording, more));
      }
      end = last || end == text.length() ? -1 : text.indexOf(next, end + 1);
    }
    return best;
  }

  private static Worded finished(Catalogue.Rule rule, Template wording, List<Worded> values) {
    List<Catalogue.Rule> used = new ArrayList<>(List.of(rule));
    List<String> texts = new ArrayList<>();
    int known = rule.english().fixedLength();
    boolean doubtful = false;
    for (Worded value : values) {
      texts.add(value.text());
      known += value.known();
      doubtful |= value.doubtful();
      used.addAll(value.rules());
    }
    return new Worded(wording.filled(texts), known, doubtful, used);
  }

  /**
   * What goes into a hole, or null if this text cannot have come out of it.
   *
   * @param source what the source says of the hole
   * @param kind what the wording says of it
   * @param free whether the text may hold several sentences; elsewhere a hole could swallow one
   *     that the catalogue lacks
   */
  private @Nullable Worded value(String text, String source, String kind, boolean free) {
    if (source.startsWith("count ")) {
      return count(text, source.substring("count ".length()));
    } else if (kind.equals("word")) {
      return text.isEmpty() || text.contains(" ") || text.contains("\n")
          ? null
          : Worded.verbatim(text);
    } else if (kind.equals("commit")) {
      return text.matches("[0-9a-f]{7,64}( .*)?") ? Worded.of(text, HASH_LENGTH) : null;
    } else if (kind.equals(STEP)) {
      return sentences(text, STEP);
    }
    boolean several = source.equals("list") || kind.endsWith(",");
    String group = kind.replace(",", "").replace("!", "");
    Worded value = several ? list(text, group) : phrase(text, group);
    boolean open = wariness != null && (!several || wariness.namesAFile(text));
    boolean asItIs = kind.endsWith("!") ? text.isEmpty() : free || open || !holdsSentences(text);
    return value.known() > 0 || asItIs ? value : null;
  }

  private static boolean holdsSentences(String text) {
    for (int end = sentenceEnd(text, 0); end >= 0; end = sentenceEnd(text, end + 1)) {
      if (text.charAt(end) == '\n' || Character.isUpperCase(text.charAt(end + 1))) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Worded count(String text, String noun) {
    int digits = 0;
    while (digits < text.length() && Character.isDigit(text.charAt(digits))) {
      digits++;
    }
    String counted = text.substring(digits);
    boolean fits =
        digits > 0 && List.of(" " + noun, " " + noun + "s", " " + noun + "es").contains(counted);
    return fits ? Worded.of(english ? text : text.substring(0, digits), counted.length()) : null;
  }

  /** Items, and perhaps the count of those that are left out. */
  private Worded list(String text, String group) {
    int cut = text.endsWith(" more") ? text.lastIndexOf(" and ") : -1;
    Worded more = cut < 0 ? null : sentence(text.substring(cut + 1), "list", true);
    return more == null
        ? phrases(text, group)
        : phrases(text.substring(0, cut), group).then(" ", more);
  }

  /** Phrases with commas or semicolons between them, or one phrase that holds some itself. */
  private Worded phrases(String text, String group) {
    Worded whole = phrase(text, group);
    Worded apart = Worded.verbatim("");
    int from = 0;
    for (int at = 0; at < text.length() && !group.isEmpty(); at++) {
      if (text.startsWith(", ", at) || text.startsWith("; ", at)) {
        apart =
            apart
                .then("", phrase(text.substring(from, at), group))
                .then(text.substring(at, at + 2), Worded.verbatim(""));
        from = at + 2;
      }
    }
    apart = apart.then("", phrase(text.substring(from), group));
    return apart.known() > whole.known() ? apart : whole;
  }

  /** What is no phrase of the group stays as it is. */
  private Worded phrase(String text, String group) {
    Worded worded =
        group.isEmpty() || text.isBlank()
            ? null
            : sentences(english ? text : text.stripLeading(), group);
    return worded == null || worded.known() == 0 ? Worded.verbatim(text) : worded;
  }
}
