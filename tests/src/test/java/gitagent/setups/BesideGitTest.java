package gitagent.setups;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Result;
import gitagent.host.Exit;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a tool in one copy of a repository and plain git in another, under the same setting. */
class BesideGitTest {
  /**
   * One comparison.
   *
   * @param settings pairs of key and value, with semicolons between
   * @param said what the preview must say where the setting is not followed; else empty
   */
  record Case(String settings, String before, ToolCall call, String git, String said) {
    @Override
    public String toString() {
      return git + " with " + settings;
    }
  }

  private static final String CLEAN = "git stash -qu; ";
  private static final String ON_MAIN = CLEAN + "git switch -q main; git pull -q; ";
  private static final String AHEAD =
      ON_MAIN + "echo 1 >one; git add one; git commit -qm 'Add one'; ";
  private static final String TOPIC =
      ON_MAIN
          + "git switch -qc topic; echo 1 >one; git add one; git commit -qm '#1 Add one'; git switch -q main; ";
  private static final String NEWS =
      "git -C ../origin.git update-ref refs/heads/main $(git -C ../origin.git commit-tree -p main -m News main^{tree}); ";
  private static final String FORK =
      "git clone -q --bare ../origin.git ../fork.git; git remote add fork ../fork.git; git fetch -q fork; ";
  private static final String CUT =
      ON_MAIN
          + "git switch -qc topic origin/main; echo 1 >one; git add one; git commit -qm 'Add one'; ";
  private static final String MERGED = CLEAN + "git merge -q --no-ff --no-edit old-experiment; ";

  private static Case same(
      String settings, String before, String git, String tool, Object... args) {
    return new Case(settings, before, ToolCall.of(tool, args), git, "");
  }

  private static Case said(
      String settings, String before, String git, String tool, Object... args) {
    return new Case(settings, before, ToolCall.of(tool, args), git, settings.split(" ", 2)[0]);
  }

  static Stream<Case> reported() {
    return Stream.of(
        same("remote.origin.push HEAD:refs/for/main", AHEAD, "push", "push"),
        same(
            "status.showUntrackedFiles no",
            "",
            "commit -am 'Trim the name'",
            "commit_changes",
            "message",
            "Trim the name",
            "all",
            true));
  }

  static Stream<Case> commits() {
    String text = "Trim the café's name\n\n# aside\n; note\nKept.";
    String commit = "commit -m \"" + text + "\"";
    return Stream.concat(
        Stream.of(
                "commit.cleanup strip",
                "commit.cleanup strip; core.commentChar ;",
                "commit.cleanup scissors",
                "commit.cleanup verbatim",
                "author.name Bob; committer.email bob@example.com",
                "commit.template missing-file",
                "commit.verbose true; commit.status false")
            .map(settings -> same(settings, "", commit, "commit_changes", "message", text)),
        Stream.of(
            same(
                "i18n.commitEncoding ISO-8859-1",
                "printf 'Trim the caf\\351 name\\n' >../m",
                "commit -F ../m",
                "commit_changes",
                "message",
                "Trim the café name"),
            same(
                "i18n.commitEncoding ISO-8859-1",
                "printf 'Trim the caf\\351 name\\n' >../m",
                "commit --amend --only -F ../m",
                "reword_commit",
                "ref",
                "HEAD",
                "message",
                "Trim the café name"),
            same(
                "i18n.commitEncoding ISO-8859-1",
                "",
                "-c i18n.commitEncoding=UTF-8 commit -m 修改问候语的名称",
                "commit_changes",
                "message",
                "修改问候语的名称"),
            same(
                "commit.cleanup strip",
                "",
                "commit --amend --only -m \"" + text + "\"",
                "reword_commit",
                "ref",
                "HEAD",
                "message",
                text),
            same(
                "notes.rewriteRef refs/notes/commits",
                "git notes add -m Seen",
                "commit --amend --only -m 'Test the form'",
                "reword_commit",
                "ref",
                "HEAD",
                "message",
                "Test the form"),
            same("status.showUntrackedFiles no", "", "add -u", "stage_files", "paths", "."),
            same(
                "status.showUntrackedFiles no",
                "",
                "stash push -m Wait",
                "stash_push",
                "message",
                "Wait"),
            same("stash.index true", "git stash -q", "stash pop --index", "stash_pop"),
            said(
                "revert.reference true",
                CLEAN,
                "revert --no-edit HEAD",
                "revert_commit",
                "ref",
                "HEAD")));
  }

  static Stream<Case> pushes() {
    return Stream.of(
        same(
            "remote.origin.push refs/heads/*:refs/for/*",
            AHEAD + "git branch -qD feature/login fix/typo old-experiment",
            "push",
            "push"),
        same("remote.origin.push main:review", AHEAD, "push", "push"),
        same("remote.origin.push HEAD", AHEAD, "push", "push"),
        same(
            "remote.origin.push HEAD:refs/for/main%topic=x",
            AHEAD, "push", "push", "branch", "main"),
        same(
            "remote.origin.push HEAD:refs/for/main",
            AHEAD + "git switch -q --detach",
            "push",
            "push"),
        same(
            "remote.origin.push HEAD:refs/for/main",
            AHEAD,
            "push",
            "run_git",
            "args",
            List.of("push")),
        same(
            "remote.origin.push refs/heads/*:refs/for/*",
            AHEAD,
            "push origin main",
            "run_git",
            "args",
            List.of("push", "origin", "main")),
        same(
            "push.default simple",
            AHEAD,
            "push origin HEAD:refs/for/main",
            "run_git",
            "args",
            List.of("push", "origin", "HEAD:refs/for/main")),
        same(
            "remote.origin.push refs/tags/*:refs/tags/mine/*",
            AHEAD + "git tag v2",
            "push origin v2",
            "push",
            "tag",
            "v2"),
        same("push.default upstream", CUT, "push", "push"),
        same("push.default current", CUT, "push", "push"),
        same("push.autoSetupRemote true", "", "push", "push"),
        same("remote.pushDefault fork", FORK + CUT, "push", "push"),
        same(
            "remote.pushDefault origin; branch.main.pushRemote fork", FORK + AHEAD, "push", "push"),
        same(
            "branch.main.pushRemote ../fork.git; push.default current",
            FORK + AHEAD + "git remote remove fork",
            "push",
            "push"),
        same("remote.origin.pushurl ../fork.git", FORK + AHEAD, "push", "push"),
        same("url.../fork.git.pushInsteadOf ../origin.git", FORK + AHEAD, "push", "push"),
        same(
            "push.pushOption ci.skip",
            AHEAD + "git -C ../origin.git config receive.advertisePushOptions true",
            "push",
            "push"),
        said("push.default matching", AHEAD + "git branch -f fix/typo", "push", "push"),
        said("push.followTags true", AHEAD + "git tag -am Two v2", "push", "push"),
        said(
            "remote.origin.push refs/heads/*:refs/heads/*",
            AHEAD + "git branch -f fix/typo",
            "push",
            "push"));
  }

  static Stream<Case> fetchesAndPulls() {
    String title = "pull --no-edit";
    return Stream.of(
        said("fetch.prune true", "git -C ../origin.git branch -D fix/typo", "fetch", "fetch"),
        said(
            "remote.origin.prune true",
            ON_MAIN + "git -C ../origin.git branch -D fix/typo",
            "pull",
            "pull"),
        said("remote.origin.fetch +refs/heads/*:refs/heads/copy/*", "", "fetch", "fetch"),
        same(
            "remote.origin.tagOpt --no-tags",
            NEWS + "git -C ../origin.git tag v2 main",
            "fetch",
            "fetch"),
        same("fetch.all true", FORK + "git -C ../fork.git branch new main", "fetch --all", "fetch"),
        same("pull.rebase true", AHEAD + NEWS, "pull", "pull"),
        same("pull.rebase false; branch.main.rebase 1", AHEAD + NEWS, "pull", "pull"),
        same(
            "pull.rebase merges",
            AHEAD + "git merge -q --no-ff --no-edit old-experiment; " + NEWS,
            "pull",
            "pull"),
        same(
            "pull.rebase true; rebase.autoStash true",
            AHEAD + NEWS + "echo 2 >one",
            "pull",
            "pull"),
        same("pull.rebase false", AHEAD + NEWS, title, "pull"),
        same(
            "pull.rebase false; merge.log true; merge.suppressDest main",
            AHEAD + NEWS,
            title,
            "pull"),
        same("pull.ff false", ON_MAIN + NEWS, title, "pull"),
        same("pull.ff only", AHEAD + NEWS, "pull", "pull"),
        same("branch.main.mergeOptions --no-ff", ON_MAIN + NEWS, title, "pull"),
        same(
            "branch.main.remote ../origin.git",
            ON_MAIN
                + NEWS
                + "git remote remove origin; git config branch.main.merge refs/heads/main",
            "pull",
            "pull"));
  }

  static Stream<Case> mergesAndRebases() {
    Stream<Case> merges =
        Stream.of(
                "merge.ff false",
                "merge.ff only",
                "merge.ff false; merge.log 5",
                "merge.ff false; merge.suppressDest *",
                "merge.ff false; branch.main.mergeOptions --ff",
                "branch.main.mergeOptions --no-ff --signoff",
                "merge.verifySignatures true")
            .map(
                settings ->
                    same(
                        settings,
                        TOPIC,
                        "merge --no-edit topic",
                        "merge_branch",
                        "target",
                        "topic"));
    return Stream.concat(
        merges,
        Stream.of(
            same(
                "merge.autoStash true",
                TOPIC + "echo more >>README.md",
                "merge topic",
                "merge_branch",
                "target",
                "topic"),
            said(
                "branch.main.mergeOptions --squash",
                TOPIC,
                "merge topic",
                "merge_branch",
                "target",
                "topic"),
            same(
                "rebase.autoSquash true",
                CLEAN + "echo 1 >one; git add one; git commit -q --fixup HEAD",
                "rebase main",
                "rebase_branch",
                "onto",
                "main"),
            same(
                "rebase.rebaseMerges true",
                MERGED,
                "rebase --rebase-merges main",
                "rebase_branch",
                "onto",
                "main"),
            same(
                "rebase.updateRefs true",
                CLEAN + "git branch part HEAD~1",
                "rebase main",
                "rebase_branch",
                "onto",
                "main"),
            same(
                "rebase.updateRefs true",
                CLEAN + "git branch part HEAD~1",
                "rebase main",
                "run_git",
                "args",
                List.of("rebase", "main")),
            same(
                "rebase.updateRefs false",
                CLEAN + "git branch part HEAD~1",
                "rebase main",
                "rebase_branch",
                "onto",
                "main"),
            same(
                "rebase.forkPoint true",
                AHEAD
                    + "git switch -qc topic; echo 2 >two; git add two; git commit -qm 'Add two'; git branch -f main main~1",
                "rebase --fork-point main",
                "rebase_branch",
                "onto",
                "main"),
            same(
                "rebase.abbreviateCommands true; rebase.instructionFormat %an; rebase.stat true",
                CLEAN, "rebase main", "rebase_branch", "onto", "main")));
  }

  @ParameterizedTest
  @MethodSource("reported")
  void aReportedSettingCounts(Case each, @TempDir Path temp) {
    compare(each, temp);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource({"commits", "pushes", "fetchesAndPulls", "mergesAndRebases"})
  void aToolEndsAsGitDoesOrSaysWhichSettingItDoesNotFollow(Case each, @TempDir Path temp) {
    compare(each, temp);
  }

  private static void compare(Case each, Path temp) {
    Sandbox ours = prepared(each, temp.resolve("ours"));
    Sandbox gits = prepared(each, temp.resolve("gits"));
    Driver driver = Driver.script(ours);
    Result result = driver.conversation.call(each.call(), driver.channel());
    Exit<String> plain = gits.attempt("", List.of("sh", "-c", "git " + each.git()));

    assertThat(plain.ok())
        .as(plain.err())
        .isEqualTo(!each.settings().matches("pull.ff only|merge.verifySignatures true"));
    assertThat(result.ok()).as("%s", result.error()).isEqualTo(plain.ok());
    List<String> differences = new ArrayList<>(endState(ours));
    for (String line : endState(gits)) {
      if (!differences.remove(line)) {
        differences.add("git: " + line);
      }
    }
    String warnings = result.toJson().path("warnings").toString();
    if (each.said().isEmpty()) {
      // Git fetches before it finds that it cannot pull.
      differences.removeIf(line -> !plain.ok() && line.contains("refs/remotes/"));
      assertThat(differences).isEmpty();
      assertThat(warnings).doesNotContain("not followed");
    } else {
      assertThat(differences).isNotEmpty();
      assertThat(warnings).contains(each.said());
    }
  }

  private static Sandbox prepared(Case each, Path directory) {
    Sandbox box = Sandbox.fixture(directory);
    box.variables.put("GIT_AUTHOR_DATE", "2030-01-01T00:00:00Z");
    box.variables.put("GIT_COMMITTER_DATE", "2030-01-01T00:00:00Z");
    box.sh(each.before());
    for (String setting : each.settings().split("; ", -1)) {
      String[] pair = setting.split(" ", 2);
      box.git("config", pair[0], pair[1]);
    }
    return box;
  }

  /** Every ref's history in all three repositories, the index and the files. */
  private static List<String> endState(Sandbox box) {
    return box.sh(
            """
            for place in . ../*.git; do
              for ref in $(git -C $place for-each-ref --format='%(refname)' | grep -v /HEAD); do
                printf '%s ' $place $ref
                test $ref = refs/stash && who= || who='%an %ce'
                git -C $place log --notes --format="%t $who %e %B%N" --graph $ref | tr -s '\\n| ' ' '; echo
              done
            done
            git status --short -uall; git diff; git diff --cached
            """)
        // Git names the remote of a pull by its address.
        .replace("of ../origin", "of origin")
        .lines()
        .toList();
  }
}
