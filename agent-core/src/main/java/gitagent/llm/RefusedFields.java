package gitagent.llm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out, from the refusals of one call, which fields its provider does not take. */
final class RefusedFields {
  private static final int MAX_GUESSES = 8;

  /** The ways to name a field, as opposed to using the same word in a sentence. */
  private static final Pattern NAMED =
      Pattern.compile(
          "(?<=['\"`/]|\\w\\.|]\\.|: |(?i:field|parameter|param|argument|property|key) )[\\w$-]++"
              + "|\\b\\w++(?=['\"`:]|\\.\\w| (?:is|are) (?:not|un))"
              + "|\\b[a-z]++[_A-Z]\\w*+");

  private final Set<String> names;
  private int guesses;
  private @Nullable ServerRefusal unexplained;

  /** Starts from the fields that earlier calls had to leave out. */
  RefusedFields(Set<String> known) {
    names = new HashSet<>(known);
  }

  Set<String> names() {
    return names;
  }

  /** A copy of the request without those fields. The history and the tools stay whole. */
  ObjectNode removeFrom(ObjectNode request) {
    if (names.isEmpty()) {
      return request;
    }
    ObjectNode copy = request.deepCopy();
    OptionalField.in(copy).stream()
        .filter(field -> names.contains(field.name()))
        .forEach(OptionalField::drop);
    return copy;
  }

  /** Picks what to leave out next, and tells whether that makes another try worthwhile. */
  boolean learnFrom(ServerRefusal refusal, ObjectNode sent) {
    if (!refusal.blamesTheRequest() || guesses++ >= MAX_GUESSES) {
      return false;
    }
    List<OptionalField> fields = OptionalField.in(sent);
    Optional<String> named = firstNamed(refusal, fields);
    if (named.isPresent()) {
      return names.add(named.get());
    } else if (unexplained != null) {
      return false;
    }
    // Some servers say only "invalid request". What they sent themselves is the likely cause.
    unexplained = refusal;
    return names.addAll(
        fields.stream()
            .filter(OptionalField::inHistory)
            .map(OptionalField::name)
            .collect(Collectors.toSet()));
  }

  /** The refusal to report. One that only answers a blind guess would hide the real cause. */
  ServerRefusal cause(ServerRefusal last) {
    return unexplained != null && last.blamesTheRequest() ? unexplained : last;
  }

  /** A validator names the field first, and may then quote the whole message around it. */
  private static Optional<String> firstNamed(ServerRefusal refusal, List<OptionalField> fields) {
    Map<String, Integer> places = new HashMap<>();
    for (Matcher word = NAMED.matcher(refusal.texts()); word.find(); ) {
      places.putIfAbsent(word.group(), word.start());
    }
    return fields.stream()
        .flatMap(
            field ->
                aliases(field)
                    .filter(places::containsKey)
                    .map(alias -> Map.entry(field.name(), places.getOrDefault(alias, 0))))
        .min(Comparator.comparing(Map.Entry::getValue))
        .map(Map.Entry::getKey);
  }

  /** A complaint about {@code include_usage} is one about the parameter that holds it. */
  private static Stream<String> aliases(OptionalField field) {
    Stream<String> inner =
        field.inHistory() ? Stream.empty() : field.value().propertyStream().map(Map.Entry::getKey);
    return Stream.concat(Stream.of(field.name()), inner);
  }
}
