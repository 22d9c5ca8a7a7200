package gitagent.bench;

import gitagent.rehearsal.Dice;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Where absorb and git-absorb put edits whose right commit is known. It needs git-absorb and a full
 * clone of this project.
 */
final class Absorbing {
  private static final int EDITS = Integer.getInteger("edits", 200);

  /** The draws come from the oldest commits, so that newer ones do not change the figures. */
  private static final int COMMITS_USED = 180;

  private static final String BASE = "HEAD~10";

  private Absorbing() {}

  static void measure(Path directory) {
    Sandbox box = Sandbox.empty(directory.resolve("absorb"));
    Sandbox project = box.at(Path.of(Sandbox.launcher()).getParent().getParent());
    List<String> history =
        project
            .git("rev-list", "--first-parent", "--reverse", "HEAD")
            .lines()
            .limit(COMMITS_USED)
            .toList();
    System.out.println("  " + box.git("absorb", "--version"));
    Dice dice = new Dice(Long.getLong("seed", 2));
    for (boolean whole : List.of(true, false)) {
      Map<String, Integer> ours = new TreeMap<>();
      Map<String, Integer> theirs = new TreeMap<>();
      Set<TakenOutEdit> drawn = new HashSet<>();
      while (drawn.size() < EDITS) {
        TakenOutEdit edit =
            TakenOutEdit.draw(project, history, whole, dice, box.at("..")).orElse(null);
        if (edit != null && drawn.add(edit)) {
          edit.build(box);
          theirs.merge(verdict(byGitAbsorb(box), edit), 1, Integer::sum);
          edit.build(box);
          ours.merge(verdict(byAbsorb(box), edit), 1, Integer::sum);
        }
      }
      System.out.printf(
          "  %d %s%n    absorb     %s%n    git-absorb %s%n",
          EDITS, whole ? "whole hunks" : "parts of hunks", ours, theirs);
    }
  }

  private static List<String> byGitAbsorb(Sandbox box) {
    String tip = box.git("rev-parse", "HEAD");
    box.git("absorb", "--base", BASE);
    return box.git("log", "--format=%s", tip + "..").replace("fixup! ", "").lines().toList();
  }

  private static List<String> byAbsorb(Sandbox box) {
    return Driver.script(box)
        .ok("absorb", "base", BASE)
        .path("absorbed")
        .findValuesAsText("subject");
  }

  private static String verdict(List<String> homes, TakenOutEdit edit) {
    return homes.isEmpty()
        ? "left"
        : homes.stream().allMatch(home -> home.equals("" + edit.home())) ? "right" : "wrong";
  }
}
