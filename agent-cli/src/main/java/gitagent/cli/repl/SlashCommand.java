package gitagent.cli.repl;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The slash commands, in the order of help. */
enum SlashCommand {
  HELP("", "Show what fits now, the commands and the tools."),
  UNDO("[ID]", "Take back the last request's changes."),
  REDO("", "Bring them back."),
  CHECKPOINT("[NAME]", "Save the whole state."),
  REWIND("[WHEN]", "Go back to a checkpoint, an entry or a time."),
  JOURNAL("[ID]", "Show what was done, newest first, or one entry's diff."),
  COMMIT("[--split]", "Write a message from the diff, review it, commit."),
  MEMORY("", "Show what the agent knows."),
  STATE("...", "Review, accept or take back what it has learned."),
  RUN("WORKFLOW", "Run a workflow."),
  REPO("[NAME]", "Move to another repository, or list them."),
  REPOS("...", "Show the registered repositories, or add one."),
  COST("", "Show the model calls and tokens so far."),
  DOCTOR("", "Check the settings and the model."),
  CLEAR("", "Start a new conversation, with what has been learned since."),
  EXIT("", "Leave. So does Ctrl-D.");

  final String arguments;
  final String help;

  SlashCommand(String arguments, String help) {
    this.arguments = arguments;
    this.help = help;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  static Optional<SlashCommand> find(String typed) {
    return Arrays.stream(values()).filter(s -> typed.equalsIgnoreCase("/" + s.word())).findFirst();
  }
}
