package gitagent.cli.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebHistoryTest {
  @TempDir Path directory;

  @Test
  void aSearchTakesItsTextLiterallyInAnyCaseWhateverTheSettings() throws IOException {
    Sandbox box = Sandbox.empty(directory);
    box.commit("文档/说明[1].txt", "École a.c\n", "修复登录 (a.c)").commit("说明1.txt", "abc\n", "Add abc");
    box.sh(
        """
        git switch -qc side
        echo x > Gone.txt; git add .; git commit -qm Come --author='Zoë <z@example.org>'
        git rm -q Gone.txt; git commit -qm Go
        git switch -q main; git merge -q --no-ff -m Merge side; git branch -qd side
        git config log.follow true; git config log.showRoot false; git config grep.patternType perl
        """);
    try (Served web = new Served(box)) {
      assertThat(found(web, "message", "(A.C")).containsExactly("修复登录 (a.c)");
      assertThat(found(web, "message", "登录")).containsExactly("修复登录 (a.c)");
      assertThat(found(web, "message", "--all")).isEmpty();
      assertThat(found(web, "author", "ZOË")).containsExactly("Come");
      assertThat(found(web, "path", "gone.TXT")).containsExactly("Go", "Come");
      assertThat(found(web, "path", "档/说明[1]")).containsExactly("修复登录 (a.c)");
      assertThat(found(web, "path", "./文档/")).containsExactly("修复登录 (a.c)");
      assertThat(found(web, "path", "*")).isEmpty();
      assertThat(found(web, "path", "/../../x")).isEmpty();
      assertThat(found(web, "content", "école A.C")).containsExactly("修复登录 (a.c)");
      assertThat(subjects(web.get("/api/search?by=content&text=a&skip=1")))
          .containsExactly("修复登录 (a.c)");
      assertThat(web.get("/api/search?by=message&text=a%0Ab").status()).isEqualTo(400);
      assertThat(web.get("/api/search?by=message&text=" + "x".repeat(501)).status()).isEqualTo(400);
      assertThat(commit(web, "HEAD~2").at("/patch/text").asText()).contains("+École");
      assertThat(web.get("/api/search?by=date&text=a").status()).isEqualTo(400);
    }
  }

  @Test
  void theGraphAndASearchGoOnPastTwoThousandCommits() throws IOException {
    Sandbox box = Sandbox.empty(directory);
    try (Served web = new Served(box)) {
      assertThat(found(web, "path", "a")).isEmpty();
      MadeHistory.line(box, 2003);
      assertThat(web.get("/api/graph?skip=2000&count=2").json().path("more").asBoolean()).isTrue();
      Served.Reply last = web.get("/api/graph?skip=2001&count=2");
      assertThat(subjects(last)).containsExactly("Commit 2", "Commit 1");
      assertThat(last.json().path("more").asBoolean()).isFalse();
      assertThat(subjects(web.get("/api/search?by=message&text=commit&skip=2002")))
          .containsExactly("Commit 1");
      assertThat(web.get("/api/graph?skip=-1").status()).isEqualTo(400);
    }
  }

  @Test
  @Tag("slow")
  void aNewerSearchOrAStopEndsTheOneThatRuns() throws IOException {
    Sandbox box = Sandbox.empty(directory).commit("a", "a\n", "First");
    // Git waits for ever to read an order file that is a pipe, and only a search by content reads
    // it.
    box.sh("mkfifo ../order; git config diff.orderFile \"$PWD/../order\"");
    try (Served web = new Served(box)) {
      for (Runnable next :
          List.<Runnable>of(
              () -> web.get("/api/search?by=message&text=none"),
              () -> web.post("/api/search/stop"))) {
        CompletableFuture<Served.Reply> slow =
            CompletableFuture.supplyAsync(() -> web.get("/api/search?by=content&text=a"));
        // Opening the pipe returns once git has opened it too.
        try (OutputStream unused = Files.newOutputStream(box.root.resolveSibling("order"))) {
          next.run();
          assertThat(slow.join().json().at("/error/code").asText()).isEqualTo("interrupted");
        }
      }
    }
  }

  @Test
  @Tag("slow")
  void aCommitSaysWhatItsDiffIsAgainstAndOffersOnlyWhatFits() throws IOException {
    Sandbox box = Sandbox.empty(directory).commit("a", "a\n", "Two\nlines\n\n# Body");
    box.sh(
        "git switch -qc side; git commit -q --allow-empty -m Side; git switch -q main; git merge -q --no-ff -m Merge side");
    box.commit("b", "b\n", "B").commit("c", "c\n", "C");
    box.sh(
        "git switch -q side; git commit -q --allow-empty -m Away; git switch -q main; git clone -q --depth=2 \"file://$PWD\" ../shallow");
    try (Served web = new Served(box)) {
      assertThat(commit(web, "HEAD~3").path("message").asText()).isEqualTo("Two\nlines\n\n# Body");
      assertThat(
              Stream.of("HEAD", "HEAD~2", "HEAD~3")
                  .map(ref -> commit(web, ref).path("against").asText()))
          .containsExactly("parent", "first_parent", "nothing");
      assertThat(offers(web, "HEAD")).isEqualTo("reword squash_into_parent move revert branch tag");
      assertThat(offers(web, "HEAD~1"))
          .isEqualTo("reword squash_with_newer move revert branch tag");
      assertThat(offers(web, "HEAD~2")).isEqualTo("revert branch tag");
      assertThat(offers(web, "HEAD~3")).isEqualTo("revert branch tag");
      assertThat(offers(web, "side")).isEqualTo("cherry_pick branch tag");
      box.git("merge", "--no-commit", "side");
      assertThat(offers(web, "HEAD")).isEmpty();
    }
    try (Served web = new Served(box.at("../shallow"))) {
      assertThat(commit(web, "HEAD~1").path("against").asText()).isEqualTo("missing_parent");
      assertThat(offers(web, "HEAD~1")).isEqualTo("branch tag");
      assertThat(offers(web, "HEAD")).doesNotContain("squash");
    }
  }

  @Test
  @Tag("slow")
  void eachOfferActsOnItsOwnRefWhereSeveralShareAName() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    box.sh(
        """
        git stash -qu
        git branch twin old-experiment; git tag twin origin/main
        git push -q origin main:refs/heads/twin main:refs/heads/solo old-experiment:refs/tags/twin
        git tag solo old-experiment; git tag origin/twin old-experiment
        """);
    try (Served web = new Served(box)) {
      for (String ref : List.of("refs/tags/twin", "refs/tags/solo", "refs/remotes/origin/twin")) {
        take(web, ref, "detach");
        assertThat(box.git("rev-parse", "HEAD")).isEqualTo(box.git("rev-parse", ref));
        assertThat(box.branch()).isEmpty();
      }
      take(web, "refs/heads/twin", "switch");
      assertThat(box.branch()).isEqualTo("twin");
      take(web, "refs/remotes/origin/solo", "switch");
      assertThat(box.git("config", "branch.solo.merge")).isEqualTo("refs/heads/solo");
      for (String ref : List.of("refs/tags/twin", "refs/heads/twin")) {
        take(web, ref, "merge");
        assertThat(box.git("branch", "--contains", ref)).contains("* solo");
      }
      take(web, "refs/remotes/origin/twin", "delete_on_remote");
      assertThat(box.git("ls-remote", "origin", "twin"))
          .contains("refs/tags/twin")
          .doesNotContain("refs/heads/");
      take(web, "refs/tags/twin", "delete");
      take(web, "refs/heads/twin", "delete");
      take(web, "refs/remotes/origin/solo", "forget");
      assertThat(box.repo().refs().keySet().stream().filter(ref -> ref.matches(".*(twin|solo)")))
          .containsExactly("refs/heads/solo", "refs/tags/origin/twin", "refs/tags/solo");

      box.git("worktree", "add", "-q", "../other", "main");
      for (String ref : List.of("refs/heads/solo", "refs/heads/main")) {
        assertThat(web.get("/api/ref/offers?ref=" + ref).json().path("offers")).isEmpty();
      }
      assertThat(web.get("/api/ref/offers?ref=refs/stash").status()).isEqualTo(404);
    }
  }

  /** Runs one of a ref's offers, and agrees to each step. */
  private static void take(Served web, String ref, String kind) {
    JsonNode offer =
        web.get("/api/ref/offers?ref=" + ref)
            .json()
            .path("offers")
            .valueStream()
            .filter(each -> each.path("kind").asText().equals(kind))
            .findFirst()
            .orElseThrow();
    web.post("/api/run", "words", kind, "calls", List.of(offer));
    boolean destructive = web.next("plan").at("/plan/risk").asText().equals("destructive");
    for (int step = 0; step < (destructive ? 2 : 1); step++) {
      web.answer(web.next("question").path("id").asText(), "yes");
    }
    assertThat(web.next("ended").path("exit_code").asInt()).as(kind + " " + ref).isZero();
  }

  private static JsonNode commit(Served web, String ref) {
    return web.get("/api/commit?hash=" + ref).json();
  }

  private static String offers(Served web, String ref) {
    return web.get("/api/commit/offers?hash=" + ref)
        .json()
        .path("offers")
        .valueStream()
        .map(JsonNode::asText)
        .collect(Collectors.joining(" "));
  }

  private static List<String> found(Served web, String by, String text) {
    return subjects(web.get("/api/search?by=" + by + "&text=" + URLEncoder.encode(text, UTF_8)));
  }

  private static List<String> subjects(Served.Reply reply) {
    assertThat(reply.status()).as(reply.body()).isEqualTo(200);
    return reply.json().path("commits").findValuesAsText("subject");
  }
}
