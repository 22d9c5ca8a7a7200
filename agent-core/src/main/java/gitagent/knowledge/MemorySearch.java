package gitagent.knowledge;

import gitagent.git.Repo;
import gitagent.knowledge.item.Memory;
import gitagent.text.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * The memories that some words may mean, best first.
 *
 * @param sure whether each of them says all that the words say, and nothing to the contrary
 */
public record MemorySearch(List<Found> found, boolean sure) {
  /**
   * One statement, which both the user and the project may hold.
   *
   * @param places its files, by "user" or "project"
   */
  public record Found(String text, Map<String, String> places) {}

  private enum Fit {
    EXACT,
    SURE,
    NEAR,
    NONE
  }

  private record Rated(Found memory, Fit fit, double share) {}

  /**
   * Searches what is active now, which a running conversation may not have yet.
   *
   * @param topic whether the words name what a memory is about, and do not restate it
   */
  public static MemorySearch of(Repo repo, String words, boolean topic) {
    List<MemoryTerm> asked = MemoryTerm.in(words);
    List<Rated> rated =
        all(repo).stream()
            .map(memory -> rate(memory, words, asked, topic))
            .filter(each -> each.fit() != Fit.NONE)
            .sorted(Comparator.comparing(Rated::fit).thenComparingDouble(each -> -each.share()))
            .toList();
    Fit best = rated.isEmpty() ? Fit.NONE : rated.get(0).fit();
    return new MemorySearch(
        rated.stream().filter(each -> each.fit() == best).map(Rated::memory).toList(),
        best.compareTo(Fit.SURE) <= 0);
  }

  /** The memory, if the words leave no doubt. */
  public Optional<Found> only() {
    return sure && found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  private static List<Found> all(Repo repo) {
    View view = View.of(repo, Knowledge.active(repo).orElse(null));
    Map<String, Found> byText = new LinkedHashMap<>();
    for (int at = 0; at < view.scopes().size(); at++) {
      String scope = at == 0 && view.project() != null ? "project" : "user";
      for (Memory memory : view.scopes().get(at).memories(Integer.MAX_VALUE)) {
        byText
            .computeIfAbsent(
                Memory.gist(memory.text()), gist -> new Found(memory.text(), new TreeMap<>()))
            .places()
            .put(scope, "memory/" + memory.name() + ".md");
      }
    }
    return List.copyOf(byText.values());
  }

  private static Rated rate(Found memory, String words, List<MemoryTerm> asked, boolean topic) {
    if (Memory.gist(memory.text()).equals(Memory.gist(words))
        || memory.places().containsValue(words)) {
      return new Rated(memory, Fit.EXACT, 1);
    }
    List<MemoryTerm> said = MemoryTerm.in(memory.text());
    boolean plain = topic && asked.stream().noneMatch(MemoryTerm::denied);
    double same =
        weight(asked, said, (a, b) -> a.isSameAs(b) && (plain || a.denied() == b.denied()));
    double near = weight(asked, said, MemoryTerm::isPartOf);
    double least = Math.min(weight(asked), weight(said));
    // One shared word does not make a long memory the statement that was meant.
    boolean telling =
        topic
            || same >= Math.min(2, weight(said) / 2)
            || Memory.gist(memory.text()).startsWith(Memory.gist(words));
    Fit fit =
        same > 0 && same == weight(asked) && telling && (topic || standTogether(asked, said))
            ? Fit.SURE
            : near > 0 && near >= least / 2 ? Fit.NEAR : Fit.NONE;
    return new Rated(memory, fit, near / (weight(asked) + weight(said)));
  }

  /**
   * The same words can say something else if others come between them, or in another order: "main
   * into develop". Two words may change places, and Chinese moves its object to the front.
   */
  private static boolean standTogether(List<MemoryTerm> asked, List<MemoryTerm> said) {
    boolean ordered =
        asked.size() > 2 && asked.stream().noneMatch(term -> Words.isChinese(term.text()));
    return IntStream.rangeClosed(0, said.size() - asked.size())
        .mapToObj(from -> said.subList(from, from + asked.size()))
        .anyMatch(
            run ->
                IntStream.range(0, asked.size())
                    .allMatch(
                        at ->
                            (ordered ? run.subList(at, at + 1) : run)
                                .stream().anyMatch(asked.get(at)::isSameAs)));
  }

  private static double weight(
      List<MemoryTerm> asked, List<MemoryTerm> said, BiPredicate<MemoryTerm, MemoryTerm> match) {
    return weight(
        asked.stream().filter(a -> said.stream().anyMatch(b -> match.test(a, b))).toList());
  }

  private static double weight(List<MemoryTerm> terms) {
    return terms.stream().mapToDouble(MemoryTerm::weight).sum();
  }

  /** Whether the words hold anything to search for, which "it" and "that one" do not. */
  public static boolean saysSomething(String words) {
    return !MemoryTerm.in(words).isEmpty();
  }
}
