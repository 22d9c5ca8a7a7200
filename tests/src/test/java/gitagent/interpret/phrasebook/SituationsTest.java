package gitagent.interpret.phrasebook;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Request;
import gitagent.interpret.Interpretation;
import gitagent.testing.Sandbox;
import gitagent.tools.Toolbox;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Requests whose meaning depends on the state that the repository is in. */
class SituationsTest {
  private static final Phrasebook BOOK = new Phrasebook();

  /** Each line is a request, and its calls or, after "?", a part of the reply. */
  private static void assertReads(Sandbox box, String table) {
    Context context =
        new Context(
            box.repo(),
            new Caller("user", Caller.Kind.PERSON, null),
            new Request("1", "", "", false, false),
            null,
            Toolbox.registry(),
            List.of());
    SoftAssertions softly = new SoftAssertions();
    for (String line : table.lines().toList()) {
      String[] pair = line.split(" => ", 2);
      Interpretation read = BOOK.interpret(pair[0], context);
      String found =
          read instanceof Interpretation.Calls known
              ? known.calls().stream()
                  .map(call -> call.name() + call.arguments().replace("\"", ""))
                  .collect(Collectors.joining(" "))
              : read.toString();
      if (pair[1].startsWith("?")) {
        softly.assertThat(found).as(pair[0]).startsWith("Unclear").contains(pair[1].substring(1));
      } else {
        softly.assertThat(found).as(pair[0]).isEqualTo(pair[1]);
      }
    }
    softly.assertAll();
  }

  @Test
  void inAConflict(@TempDir Path temp) {
    Sandbox box = Sandbox.empty(temp);
    box.sh(
        """
      put() { for f in app.py b.txt del.txt; do echo $1 >$f; done; git add .; }
      put 1; git commit -qm 1; git switch -qc s; put 2; git rm -qf del.txt; git commit -qm 2
      git switch -q main; put 3; git commit -qm 3; ! git merge s
      """);
    assertReads(
        box,
        """
      keep my changes => resolve_conflict{path::/,take:mine}
      keep my changes and continue => resolve_conflict{path::/,take:mine} continue_operation{}
      abort the merge but keep my changes => abort_operation{}
      keep my changes, abort the merge => abort_operation{}
      中止合并，但保留我的改动 => abort_operation{}
      abort the merge but keep their changes => ?nothing changed
      undo the merge but keep my changes => ?nothing changed
      abort => abort_operation{}
      mine => resolve_conflict{path::/,take:mine}
      theirs => resolve_conflict{path::/,take:theirs}
      skip => continue_operation{skip:true}
      take ours => resolve_conflict{path::/,side:ours}
      resolve the conflicts using theirs => resolve_conflict{path::/,take:theirs}
      resolve all conflicts with mine => resolve_conflict{path::/,take:mine}
      show the conflicts in app.py => show_conflicts{path:app.py}
      what conflicts are left => show_conflicts{}
      keep del.txt => resolve_conflict{path:del.txt}
      keep app.py => ?nothing changed
      keep mine for app.py and b.txt => resolve_conflict{path:app.py,take:mine} resolve_conflict{path:b.txt,take:mine}
      keep mine for app.py and theirs for b.txt => resolve_conflict{path:app.py,take:mine} resolve_conflict{path:b.txt,take:theirs}
      keep mine for app.py, take theirs for the rest => resolve_conflict{path:app.py,take:mine} resolve_conflict{path::/,take:theirs}
      take theirs for the rest, keep mine for app.py => ?Name those first
      """);
  }

  @Test
  void inABisect(@TempDir Path temp) {
    Sandbox box = Sandbox.empty(temp);
    box.sh("git commit -q --allow-empty -m 1; git tag v1.0.0; git bisect start");
    assertReads(
        box,
        """
      looks good => bisect{mark:good}
      all good => bisect{mark:good}
      not good => bisect{mark:bad}
      skip => bisect{mark:skip}
      abort => abort_operation{}
      bisect bad HEAD => bisect{mark:bad,bad:HEAD}
      git bisect good v1.0.0 => bisect{mark:good,good:v1.0.0}
      """);
  }

  @Test
  void afterDeletionsAndWithNamesakes(@TempDir Path temp) {
    Sandbox box = Sandbox.empty(temp);
    box.sh(
        """
      mkdir docs sub; touch Makefile docs/a f sub/f old.py sub/old.py; git add .; git commit -qm 1
      git rm -qr Makefile docs old.py; git commit -qm 2; echo edit >sub/old.py
      """);
    assertReads(
        box,
        """
      restore Makefile => restore_file{path:Makefile}
      restore docs => restore_file{path:docs}
      restore docs/ => restore_file{path:docs}
      restore old.py => restore_file{path:old.py}
      which commit deleted a => show_commit_log{path:docs/a,count:1}
      restore order => ?nothing changed
      """);
    assertReads(
        box.at(box.repo().root().resolve("sub")),
        "stage line 2 of f => ?exists both here and at the repository's root. Say ./f");
  }
}
