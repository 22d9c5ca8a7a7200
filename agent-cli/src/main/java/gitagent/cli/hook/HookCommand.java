package gitagent.cli.hook;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Option;
import gitagent.cli.command.Syntax;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.util.List;

/** {@code git-agent hook install} and {@code uninstall}. {@link HookCall} is the third form. */
public final class HookCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of(
        "hook [install | uninstall] HOST [--global]",
        """
        Make a coding agent's shell commands undoable.
          install HOST     Add the hook to the agent's settings, after showing the edit.
          uninstall HOST   Take it out again.
          HOST             What the agent then calls, with an event on standard input.
        HOST is\s"""
            + AgentHost.CHOICES
            + ".",
        Option.flag("--global", "Use your own settings, for every repository."));
  }

  /** No line that starts with this word is a request, because a program may have written it. */
  @Override
  public boolean fits(List<String> words) {
    return true;
  }

  /** Whether this word after {@code hook} asks for set-up, where a hook's call names its host. */
  public static boolean isSetUp(String word) {
    return word.equals("install") || word.equals("uninstall");
  }

  /** Whoever cannot use git-agent must still be able to take it out. */
  @Override
  public boolean startsWithOldGit(List<String> words) {
    return words.contains("uninstall");
  }

  @Override
  public int run(Invocation in) {
    List<String> words = in.words();
    if (words.size() != 2 || !isSetUp(words.get(0))) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "Name one coding agent: " + AgentHost.CHOICES + ".",
          "For example: git-agent hook "
              + (words.contains("uninstall") ? "un" : "")
              + "install claude");
    }
    AgentHost host = AgentHost.named(words.get(1));
    String launcher = System.getProperty("gitagent.launcher", "git-agent");
    HookSetUp setUp = new HookSetUp(in, host, new HookEntries(host, launcher));
    return words.get(0).equals("install") ? setUp.install() : setUp.uninstall();
  }
}
