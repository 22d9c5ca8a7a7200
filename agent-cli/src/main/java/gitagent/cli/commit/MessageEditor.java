package gitagent.cli.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.cli.command.Invocation;
import gitagent.error.Failure;
import gitagent.git.ChosenProgram;
import gitagent.git.Scratch;
import gitagent.host.Cancellation;
import gitagent.host.Exit;
import gitagent.message.CommitTemplate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lets the person rewrite a commit message: in git's editor, or else on one line. */
record MessageEditor(Invocation in) {
  /** The new message; blank to keep the one that was shown. */
  String edit(String draft) {
    boolean attended = in.console().stdio().interactive();
    Optional<String> edited =
        ChosenProgram.editor(in.environment())
            .filter(editor -> attended || isNamed())
            .flatMap(editor -> open(editor, draft));
    // A script that gives the message on its next line may have an editor that does nothing.
    return edited
        .filter(text -> attended || !text.equals(draft.strip()))
        .map(text -> text.equals(draft.strip()) ? "" : text)
        .orElseGet(() -> in.ask(in.wording().label("Message: "), draft).orElse(""));
  }

  /** Git's last resort is vi, which is of no use without a terminal. */
  private boolean isNamed() {
    return Stream.of("GIT_EDITOR", "VISUAL", "EDITOR")
            .anyMatch(name -> in.environment().get(name).isPresent())
        || in.agent().repo().config("core.editor").isPresent();
  }

  /**
   * Only the template's own comments are taken out, so that a line which starts with # can stay.
   */
  private Optional<String> open(ChosenProgram editor, String draft) {
    in.console().spinner().stop();
    CommitTemplate template = CommitTemplate.of(in.agent().repo());
    try (Scratch scratch = new Scratch(in.agent().repo())) {
      // Editors know a commit message by this name.
      Path file =
          Files.writeString(
              scratch.file("COMMIT_EDITMSG"), template.forEditor(draft.strip()) + "\n");
      // On a terminal, Ctrl-C is the editor's own.
      Cancellation cancellation =
          in.environment().terminal() ? new Cancellation() : in.cancellation();
      Exit<String> exit = editor.open(List.of(file.toString()), in.environment(), cancellation);
      if (!exit.ok()) {
        in.renderer()
            .notice(
                "The editor "
                    + editor.command()
                    + " exited with "
                    + exit.code()
                    + ", so its text is not used.");
        return Optional.empty();
      }
      return Optional.of(
          template.fromEditor(new String(Files.readAllBytes(file), UTF_8), draft.strip()));
    } catch (IOException e) {
      throw Failure.io("hand the message to " + editor.command(), e);
    }
  }
}
