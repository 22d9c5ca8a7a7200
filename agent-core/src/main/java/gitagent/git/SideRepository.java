package gitagent.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.host.Exit;
import gitagent.host.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A bare repository of git-agent's own, run by the user's git with their credentials. It signs and
 * checks signatures as the project does, whose own config may be where that is set up.
 */
public record SideRepository(Path gitDir, Repo project) {
  private static final Set<String> SIGNER = Set.of("user.signingkey", "user.name", "user.email");

  /** The caller judges the exit code. */
  public Exit<String> attempt(GitCommand command) {
    return program(command).run(command.feed(), project.cancellation());
  }

  /** All the output of a read that must succeed. */
  public String text(GitCommand command) {
    Exit<String> exit =
        program(command).stream(
            command.feed(), out -> new String(out.readAllBytes(), UTF_8), project.cancellation());
    if (!exit.ok()) {
      throw GitProcess.failed(command, exit.err(), "Mend what git reports, then try again.");
    }
    return exit.out();
  }

  private Program program(GitCommand command) {
    List<String> args =
        new ArrayList<>(List.of("-c", "i18n.commitEncoding=UTF-8", "-c", "fetch.fsckObjects=true"));
    project
        .config()
        .forEach(
            (key, value) -> {
              // A project that does not sign may use an identity that has no key.
              if (key.startsWith("gpg.")
                  || (SIGNER.contains(key) && project.isOn("commit.gpgsign"))) {
                args.addAll(List.of("-c", key + "=" + value));
              }
            });
    args.addAll(command.args());
    GitCommand whole =
        new GitCommand(args, command.feed(), command.variables())
            .variable("GIT_DIR", gitDir.toString());
    return GitProcess.writing(whole, project.root(), project.environment());
  }
}
