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

  public Usage minus(Usage other) {
    return plus(
        new Usage(-other.calls, -other.inputTokens, -other.cachedTokens, -other.outputTokens));
  }
}
