package gitagent.cli.render;

import org.jspecify.annotations.Nullable;

/** Shows that a model is at work. It never turns while git runs, since git may prompt. */
public final class Spinner {
  private static final String FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
  private static final long FRAME_MILLIS = 90;
  private static final String WIPE = "\r\033[K";

  private final @Nullable Printer terminal;
  private @Nullable Thread turning;

  /** With no terminal it shows nothing. */
  public Spinner(@Nullable Printer terminal) {
    this.terminal = terminal;
  }

  public void start(String label) {
    stop();
    Printer screen = terminal;
    if (screen != null) {
      turning = new Thread(() -> turn(screen, label), "spinner");
      turning.setDaemon(true);
      turning.start();
    }
  }

  /** Returns once the line is wiped. */
  public void stop() {
    if (turning != null) {
      turning.interrupt();
      try {
        turning.join();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      turning = null;
    }
  }

  private static void turn(Printer screen, String label) {
    try {
      for (int frame = 0; true; frame++) {
        Thread.sleep(FRAME_MILLIS);
        long seconds = frame * FRAME_MILLIS / 1000;
        String time = seconds < 2 ? "" : " " + seconds + "s (Ctrl-C stops)";
        String text = FRAMES.charAt(frame % FRAMES.length()) + " " + label + time;
        screen.write(WIPE + screen.styled(TextStyle.DIM, text));
      }
    } catch (InterruptedException stopped) {
      screen.write(WIPE);
    }
  }
}
