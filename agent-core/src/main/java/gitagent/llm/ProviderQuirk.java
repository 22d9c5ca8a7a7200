package gitagent.llm;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a provider needs beyond the common protocol: known by its name, or learned from a 400. */
enum ProviderQuirk {
  /** OpenAI: some models take tools only on {@code /v1/responses}. */
  RESPONSES("v1/responses|responses (api|endpoint)"),
  /** OpenAI: others take them on Chat Completions only with {@code reasoning_effort: none}. */
  NO_REASONING("reasoning_effort.*none|tools with reasoning_effort"),
  /** DeepSeek: every assistant message has {@code reasoning_content}, even an empty one. */
  REASONING_CONTENT("reasoning_content.*(passed back|missing|required)|missing.*reasoning_content"),
  /** Gemini: the first call of a reply has a thought signature. */
  THOUGHT_SIGNATURE("thought_?signature"),
  NO_ENCRYPTED_REASONING("encrypted[ _]content");

  private final String complaint;

  ProviderQuirk(String complaint) {
    this.complaint = complaint;
  }

  static Set<ProviderQuirk> known(Endpoint endpoint, Set<ProviderQuirk> learned) {
    Set<ProviderQuirk> quirks = new HashSet<>(learned);
    if (endpoint.namesResponses()) {
      quirks.add(RESPONSES);
    }
    if (endpoint.mentions("deepseek")) {
      quirks.add(REASONING_CONTENT);
    }
    if (endpoint.mentions("gemini")) {
      quirks.add(THOUGHT_SIGNATURE);
    }
    return quirks;
  }

  static boolean wantsResponses(Set<ProviderQuirk> quirks) {
    return quirks.contains(RESPONSES) && !quirks.contains(NO_REASONING);
  }

  /**
   * Finds a quirk that would explain the refusal, among those that the request did not allow for
   * yet.
   */
  static Optional<ProviderQuirk> explaining(ServerRefusal refusal, Set<ProviderQuirk> known) {
    if (refusal.status() == 404 && wantsResponses(known) && !refusal.says("model")) {
      // A gateway passed on OpenAI's advice, but has no such route itself.
      return Optional.of(NO_REASONING);
    }
    return Arrays.stream(values())
        .filter(quirk -> List.of(400, 404, 422).contains(refusal.status()))
        .filter(quirk -> !known.contains(quirk) && refusal.says(quirk.complaint))
        .findFirst();
  }
}
