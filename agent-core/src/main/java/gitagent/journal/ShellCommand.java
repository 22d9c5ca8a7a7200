package gitagent.journal;

/**
 * A shell command that runs outside the guard.
 *
 * @param agent the name for the journal
 * @param key the same at the command's beginning and at its end
 * @param text as it was typed, secrets included
 */
public record ShellCommand(String agent, String key, String text) {}
