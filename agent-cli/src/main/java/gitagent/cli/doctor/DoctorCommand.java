package gitagent.cli.doctor;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Syntax;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.doctor.Diagnosis;
import gitagent.doctor.Doctor;
import gitagent.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** {@code git-agent doctor}. It needs no repository. */
public final class DoctorCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of(
        "doctor",
        """
        Check Java, git, the settings and the model, and say what to fix.
        It makes one real model call, which holds nothing of your repository.\
        """);
  }

  /** It reports the version itself. */
  @Override
  public boolean startsWithOldGit(List<String> words) {
    return true;
  }

  @Override
  public int run(Invocation in) {
    List<Diagnosis> checks = new ArrayList<>();
    Doctor doctor =
        new Doctor(
            in.environment(),
            check -> {
              checks.add(check);
              in.console().spinner().stop();
              show(check, in.text());
              in.console().spinner().start("Checking");
            });
    int exit = doctor.examine(in.flags(), in.cancellation());
    in.console().spinner().stop();
    if (in.json()) {
      in.out().json(Json.object("ok", exit == 0, "exit_code", exit, "checks", checks));
    }
    return exit;
  }

  private static void show(Diagnosis check, Printer printer) {
    TextStyle style =
        switch (check.status()) {
          case OK -> TextStyle.GREEN;
          case WARNING -> TextStyle.YELLOW;
          case FAILED -> TextStyle.RED;
        };
    String label =
        "%-8s%-11s".formatted(check.status().name().toLowerCase(Locale.ROOT), check.name());
    printer.labelled(style, label, check.detail() + "\n" + check.fix());
  }
}
