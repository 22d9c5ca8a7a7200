package gitagent.llm;

/** Model calls and the tokens that the provider counted for them. */
public record Usage(int calls, long inputTokens, long cachedTokens, long outputTokens) {
  public static final Usage NONE = new Usage(0, 0, 0, 0);

  public Usage plus(Usage other) {
    return new Usage(
        calls + other.calls,
        inputTokens + other.inputTokens,
        cachedTokens + other.cachedTokens,
        outputTokens + other.outputTokens);
  }
}
