package gitagent.settings;

import org.jspecify.annotations.Nullable;

/** Every setting, with its variable and its git config key. Either may be absent. */
enum Setting {
  BASE_URL("GIT_AGENT_BASE_URL", "agent.baseUrl"),
  MODEL("GIT_AGENT_MODEL", "agent.model"),
  API_KEY("GIT_AGENT_API_KEY", null),
  DEEPSEEK_KEY("DEEPSEEK_API_KEY", null),
  OPENAI_KEY("OPENAI_API_KEY", null),
  CA_BUNDLE("GIT_AGENT_CA_BUNDLE", "agent.caBundle"),
  ACTOR("GIT_AGENT_ACTOR", null),
  MAX_TURNS("MAX_TURNS", "agent.maxTurns"),
  CONTEXT_TOKENS("GIT_AGENT_CONTEXT_TOKENS", "agent.contextTokens"),
  TIMEOUT("GIT_AGENT_TIMEOUT", "agent.timeout"),
  SHORTCUTS("GIT_AGENT_SHORTCUTS", "agent.shortcuts"),
  /** This has no variable, so that no {@code .env} file in a work tree can grant approval. */
  AUTO_APPROVE(null, "agent.autoApprove");

  final @Nullable String variable;
  final @Nullable String configKey;

  Setting(@Nullable String variable, @Nullable String configKey) {
    this.variable = variable;
    this.configKey = configKey;
  }
}
