package gitagent.journal;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.git.GitCommand;
import gitagent.git.RepoPath;
import gitagent.guard.Consent;
import gitagent.journal.snapshot.SnapshotKind;
import gitagent.llm.ToolCall;
import gitagent.rehearsal.Dice;
import gitagent.rehearsal.DiskEntry;
import gitagent.rehearsal.RandomRepository;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One seed's repository, the plain commands that an agent runs in it, and the way back. */
final class ShellStory {
  private static final String COMMANDS =
      """
      git checkout .
      git checkout -- PATH
      git checkout REV -- PATH
      git restore --staged --worktree .
      git reset --hard
      git reset --hard REV
      git reset --soft REV
      git reset REV
      git clean -fd
      git clean -fdx
      git add -A
      git add -f -- PATH
      git add -N .
      git rm -rf -- PATH
      git rm -r --cached -- PATH
      git mv -f -- PATH PATH
      git update-index --assume-unchanged -- PATH
      git commit -m WORD
      git add -A; git commit -m WORD
      git commit -a --amend -m WORD
      git stash
      git stash -u
      git stash -a
      git stash pop
      git stash drop
      git stash clear
      git switch BRANCH
      git switch -f BRANCH
      git switch -c WORD
      git checkout --detach REV
      git checkout --orphan WORD
      git branch -D BRANCH
      git branch -f BRANCH REV
      git branch -m WORD
      git branch -u BRANCH
      git tag -f -a -m WORD v0
      git tag -d v0
      git notes add -f -m WORD
      git config alias.WORD status
      git merge BRANCH
      git reset --hard; git merge BRANCH
      git reset --hard; git rebase BRANCH
      git rebase --autostash BRANCH
      git cherry-pick BRANCH
      git revert HEAD
      git add -A; git rebase --continue || git merge --continue || git cherry-pick --continue
      git rebase --abort || git merge --abort || git cherry-pick --abort
      git branch -D BRANCH; git stash clear; git reflog expire --expire=now --all; git gc --prune=now
      git reset --hard REV; git reflog expire --expire=now HEAD; git gc --prune=now
      rm -rf -- PATH
      rm -rf ./*
      mv -f -- PATH PATH
      cp -Rp -- PATH PATH
      echo WORD > PATH
      echo WORD >> PATH
      echo WORD >> PATH; git add -- PATH; echo WORD >> PATH
      mkdir -p -- PATH/WORD
      chmod u+x,go-rwx -- PATH
      ln -sfn -- WORD PATH
      sed -i.old s/x/WORD/ a.txt b.txt
      """;

  private static final String GIT_STATE =
      """
      git symbolic-ref -q HEAD || git rev-parse HEAD
      git for-each-ref; git stash list --format='%H %gs'
      git config --local --list | sort; git ls-files --stage -v
      git --no-optional-locks diff-files --diff-filter=A --name-only
      for name in CHERRY_PICK_HEAD REVERT_HEAD; do git rev-parse -q --verify $name && echo $name; done
      cd .git
      find MERGE_HEAD MERGE_MSG rebase-merge sequencer -type f \\
        -exec cksum {} + 2>/dev/null | sort
      """;

  final List<String> lines = new ArrayList<>();
  int commands;
  int undos;

  private final Dice dice;
  private final RandomRepository random;
  private final Sandbox box;
  private final CodingAgent agent;
  private final Driver person;

  ShellStory(Path directory, long seed) {
    dice = new Dice(seed);
    random = new RandomRepository(directory, dice, false);
    box = random.box;
    // Checkpoints leave ignored build output out, so only what a person might write is ignored.
    box.write(
        ".git/info/exclude", "/*.bin\n/dir/new.txt\n/dir/deep/d.txt\n/renamed/new.txt\n!*/\n");
    box.variables.put("GIT_EDITOR", "true");
    agent = new CodingAgent(box);
    person = Driver.person(box);
  }

  void play(int length) {
    List<String> states = new ArrayList<>(List.of(state()));
    String marked = null;
    while (commands < length) {
      step(states);
      if (dice.oneIn(8)) {
        request(states);
      }
      if (marked == null && dice.oneIn(length / 2)) {
        marked = state();
        lines.add("git-agent checkpoint mark");
        person.ok("checkpoint", "name", "mark");
      }
    }
    if (marked != null) {
      rewindAndReturn(marked);
    }
    undoAll(states);
  }

  /** A request through git-agent, which may be refused, between the agent's commands. */
  private void request(List<String> states) {
    ToolCall call =
        dice.pick(
            List.of(
                ToolCall.of("stash_push"),
                ToolCall.of("stash_pop"),
                ToolCall.of("clean_untracked"),
                ToolCall.of("discard_changes", "path", "."),
                ToolCall.of("stage_files", "paths", List.of(".")),
                ToolCall.of("switch_branch", "name", fill("BRANCH")),
                ToolCall.of("force_reset", "hash", fill("REV"))));
    lines.add("git-agent tool " + call.name() + " " + call.arguments());
    person.plan(call);
    states.add(state());
  }

  private void step(List<String> states) {
    CodingAgent.Begun first = begin();
    switch (dice.below(8)) {
      case 0 -> {
        lines.add("  (its end is never reported)");
        first.run();
      }
      case 1 -> {
        CodingAgent.Begun second = begin();
        lines.add("  (the last two overlap)");
        first.run();
        states.add(state());
        boolean endsEarly = dice.oneIn(2);
        if (endsEarly) {
          first.end();
        }
        second.run().end();
        if (!endsEarly) {
          first.end();
        }
      }
      case 2, 3 -> {
        lines.add("  (and " + random.edit() + ")");
        first.run().end();
      }
      case 4 -> {
        lines.add("  (watch sees it before its end)");
        first.run();
        Checkpoints.of(box.repo())
            .withLock(observer -> observer.notice(SnapshotKind.WATCHED).stream().toList());
        first.end();
      }
      default -> first.run().end();
    }
    states.add(state());
  }

  private CodingAgent.Begun begin() {
    String command =
        Pattern.compile("PATH|REV|BRANCH|WORD")
            .matcher(dice.pick(COMMANDS.lines().toList()))
            .replaceAll(slot -> Matcher.quoteReplacement(fill(slot.group())));
    commands++;
    lines.add(command);
    return agent.begin(command);
  }

  private String fill(String slot) {
    return switch (slot) {
      case "PATH" -> {
        RepoPath path = random.path();
        yield GitCommand.quote(path.isText() ? path.toString() : "dir");
      }
      case "REV" -> dice.pick("HEAD~1", "main", "one", "two", "v0");
      case "BRANCH" -> dice.pick("main", "one", "two");
      default -> dice.token();
    };
  }

  private void rewindAndReturn(String marked) {
    String last = state();
    lines.add("git-agent rewind mark");
    person.level(Consent.Level.EVERYTHING).ok("rewind", "to", "mark");
    assertThat(Rig.difference(state(), marked)).as("rewound").isEmpty();
    if (!marked.equals(last)) {
      lines.add("git-agent undo");
      person.level(Consent.Level.WRITES).ok("undo");
      assertThat(Rig.difference(state(), last)).as("the rewind undone").isEmpty();
    }
  }

  /** Each undo needs only a plain yes, and must arrive at a state that there once was. */
  private void undoAll(List<String> states) {
    person.level(Consent.Level.WRITES);
    for (Result undo = person.call("undo");
        !undo.failedWith(ErrorCode.NOTHING_TO_UNDO);
        undo = person.call("undo")) {
      lines.add("git-agent undo: " + undo.toJson().path("summary").asText());
      assertThat(undo.error()).isNull();
      assertThat(++undos).isLessThanOrEqualTo(2 * states.size());
      // Where a command's end is missing, the work that was dropped comes back first, by itself.
      if (undo.warnings().stream().anyMatch(warning -> warning.contains("other changes stay"))) {
        continue;
      }
      String now = state();
      assertThat(states.contains(now))
          .as(
              () ->
                  "an earlier state, but it differs from the nearest by "
                      + states.stream()
                          .map(earlier -> Rig.difference(now, earlier))
                          .min(Comparator.comparingInt(List::size))
                          .orElseThrow())
          .isTrue();
    }
    assertThat(Rig.difference(state(), states.get(0))).as("the start").isEmpty();
    box.sh("git rev-list --quiet --objects --all --indexed-objects $(git stash list --format=%H)");
  }

  private String state() {
    StringBuilder state = new StringBuilder(box.attempt("", List.of("sh", "-c", GIT_STATE)).out());
    DiskEntry.below(box.root, RepoPath.ROOT)
        .forEach(
            (path, entry) ->
                state.append(Json.write(Json.of(path.raw() + " " + entry))).append('\n'));
    return state.toString();
  }
}
