package gitagent.tools.stack;

import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;

/** A remote's main with three branches stacked on it: a, b and c, of two commits each. */
public final class StackedRepository {
  private StackedRepository() {}

  /** It stands on c. Each commit adds one line to the file that is named after its branch. */
  public static Sandbox in(Path directory) {
    Sandbox box = Sandbox.empty(directory);
    box.sh(
        """
        git init -q --bare --template= ../origin.git; git remote add origin ../origin.git
        seq 20 >shared; git add .; git commit -qm 'Start the project'; git push -qu origin main
        for b in a b c; do
          git switch -qc $b
          for n in 1 2; do echo "$b line $n" >>$b.txt; git add .; git commit -qm "Write $b$n"; done
        done
        """);
    return box;
  }

  /**
   * Runs a script on the remote's main in another worktree, and pushes it without our fetching it.
   */
  public static void onRemoteMain(Sandbox box, String script) {
    box.sh(
        "git clone -q --template= ../origin.git ../other; cd ../other; git fetch -q ../repo a:a b:b c:c\n"
            + script
            + "\ngit push -q origin main; cd ..; rm -rf other");
  }

  /** The subjects that a branch has beyond another, oldest first. */
  public static String subjects(Sandbox box, String range) {
    return box.git("log", "--reverse", "--format=%s", range)
        .replace("Write ", "")
        .replace('\n', ' ');
  }

  /** Each branch's commits above the one before it, if they are a stack. */
  public static List<String> stack(Sandbox box) {
    return box.sh(
            """
            below=main
            for b in a b c; do
              git merge-base --is-ancestor $below $b || printf 'off the stack: '
              echo $(git log --reverse --format=%s $below..$b | sed 's/Write //') .; below=$b
            done
            """)
        .lines()
        .map(line -> line.replaceFirst(" ?\\.$", ""))
        .toList();
  }
}
