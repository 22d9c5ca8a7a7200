package gitagent.cli.command;

import gitagent.git.ChosenProgram;
import gitagent.host.Environment;

/** Hands what does not fit the terminal to the pager that git would use. */
final class Pager {
  private static final int USUAL_ROWS = 24;

  /** Asking the terminal for its size takes a while, so a text this short is simply printed. */
  private static final int ALWAYS_FITS = 10;

  private Pager() {}

  /** Says whether it has shown the text, which is escaped already. */
  static boolean show(String text, Console console, Environment environment) {
    long lines = text.lines().count();
    return lines > ALWAYS_FITS
        && lines >= rows(console)
        && ChosenProgram.pager(environment)
            .filter(pager -> pager.page(text, environment))
            .isPresent();
  }

  /** The keyboard also catches Ctrl-C, which would otherwise end us and leave the pager behind. */
  private static int rows(Console console) {
    int rows = console.stdio().interactive() ? console.keyboard().rows() : 0;
    return rows > 0 ? rows : USUAL_ROWS;
  }
}
