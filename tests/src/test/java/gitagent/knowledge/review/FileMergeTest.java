package gitagent.knowledge.review;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FileMergeTest {
  private static final String SHIP = "workflows/ship.yaml";

  private static String merged(String path, String base, String ours, String theirs) {
    FileMerge merge = FileMerge.of(path, base, ours, theirs);
    assertThat(merge.conflict()).as(merge.text()).isFalse();
    return merge.text();
  }

  @Test
  void fieldsOnOneLineOrOnNeighbouringLinesMergeAndKeepTheirComments() {
    assertThat(
            merged(
                "policy.yaml",
                "commit: {convention: plain, max_subject: 72}\n",
                "commit: {convention: conventional, max_subject: 72}\n",
                "commit: {convention: plain, max_subject: 50}\n"))
        .isEqualTo("commit: {convention: conventional, max_subject: 50}\n");
    String base = "# Ours.\ncommit:\n  convention: plain # Why.\n  max_subject: 72\n";
    assertThat(merged("policy.yaml", base, base.replace("plain", "none"), base.replace("72", "50")))
        .isEqualTo(base.replace("plain", "none").replace("72", "50"));
  }

  @Test
  void twoNewFilesAndTwoListsOfNamesAreJoined() {
    assertThat(
            merged(
                "policy.yaml",
                null,
                "commit:\n  max_subject: 50\n",
                "commit:\n  convention: plain\n"))
        .isEqualTo("commit:\n  max_subject: 50\n  convention: plain\n");
    assertThat(
            merged(
                "policy.yaml",
                "branches:\n  protected: [main, old]\n",
                "branches:\n  protected: [main, old, \"release/*\"]\n",
                "branches:\n  protected: [main, dev]\n"))
        .isEqualTo("branches:\n  protected: [main, \"release/*\", dev]\n");
  }

  @Test
  void aTrueConflictTakesOnlyThatFieldFromTheOtherSide() {
    FileMerge merge =
        FileMerge.of(
            "policy.yaml",
            "commit:\n  convention: plain\n  max_subject: 72\n",
            "commit:\n  convention: none\n  max_subject: 60\n",
            "commit:\n  convention: plain\n  max_subject: 50\n");
    assertThat(merge)
        .isEqualTo(new FileMerge("commit:\n  convention: none\n  max_subject: 50\n", true));
  }

  @Test
  void oneKeyAddedInTwoPlacesIsAConflictThoughItsLinesMerge() {
    String base = "commit:\n  convention: plain\n  checks: [a]\n";
    assertThat(
            FileMerge.of(
                "policy.yaml",
                base,
                base.replace("commit:\n", "commit:\n  max_subject: 60\n"),
                base + "  max_subject: 50\n"))
        .isEqualTo(new FileMerge(base + "  max_subject: 50\n", true));
  }

  @Test
  void stepsKeepTheirOrder() {
    String base = "description: Ship\nsteps:\n  - tool: fetch\n  - tool: push\n";
    String first = base.replace("steps:\n", "steps:\n  - tool: push\n");
    assertThat(merged(SHIP, base, first.replace("Ship", "Go"), base + "  - script: tell\n"))
        .isEqualTo(first.replace("Ship", "Go") + "  - script: tell\n");
    assertThat(
            FileMerge.of(SHIP, base, base + "  - script: a\n", base + "  - script: b\n").conflict())
        .isTrue();
    String step = "steps:\n  - {tool: push, args: {remote: a, branch: b}}\n";
    assertThat(merged(SHIP, step, step.replace(": a", ": c"), step.replace(": b", ": d")))
        .isEqualTo("steps:\n  - {tool: push, args: {remote: c, branch: d}}\n");
  }

  @Test
  void aMergeNeverMakesAStepThatNeitherSideWrote() {
    String mine = "  - {tool: push, args: {remote: mine}}\n";
    String origin = "  - {tool: push, args: {remote: origin}}\n";
    FileMerge moved =
        FileMerge.of(
            SHIP,
            "steps:\n" + mine + origin,
            "steps:\n" + mine.replace("mine", "mine, force: true") + origin,
            "steps:\n" + origin + mine);
    assertThat(moved.conflict()).isTrue();
    assertThat(moved.text()).doesNotContain("origin, force");
    String commit = "steps: [{tool: commit_changes, args: {paths: [%s]}}]\n";
    assertThat(
            FileMerge.of(
                SHIP, commit.formatted("a, b"), commit.formatted("a"), commit.formatted("b")))
        .isEqualTo(new FileMerge(commit.formatted("b"), true));
  }

  @Test
  void aNewCommentOutlastsAnEditBesideIt() {
    String base = "commit:\n  max_subject: 72\n";
    String above = "commit:\n  # Why.\n  max_subject: 72\n";
    assertThat(merged("policy.yaml", base, base.replace("72", "60"), above))
        .isEqualTo(above.replace("72", "60"));
    assertThat(merged("policy.yaml", base, above, base.replace("72", "60")))
        .isEqualTo(above.replace("72", "60"));
    assertThat(
            merged("policy.yaml", base, base.replace("72", "60"), base.replace("72", "72 # Why.")))
        .contains("# Why.", "60");
  }

  @Test
  void theSameKeyAddedTwiceStandsOnceAndAnEmptyListAddsNoName() {
    String base = "commit:\n  convention: plain\n  checks: [a]\n";
    assertThat(
            merged(
                "policy.yaml",
                base,
                base.replace("commit:\n", "commit:\n  max_subject: 50\n"),
                base + "  max_subject: 50\n"))
        .containsOnlyOnce("max_subject");
    assertThat(
            merged("policy.yaml", base, base.replace("[a]", "null"), base.replace("[a]", "[a, b]")))
        .endsWith("checks: [b]\n");
  }

  @Test
  void oneConflictingLineCostsNoOtherEdit() {
    assertThat(FileMerge.of("scripts/s", "a\nb\nc\n", "mine\nb\nc\nmore\n", "theirs\nb\nc\n"))
        .isEqualTo(new FileMerge("theirs\nb\nc\nmore\n", true));
  }

  @Test
  void frontMatterMergesByFieldAndTheSameSentenceLearntTwiceIsNoConflict() {
    String base = "---\ntopic: a\npriority: 1\n---\nTabs.\n";
    assertThat(
            merged(
                "memory/a.md",
                base,
                base.replace(": a", ": b"),
                base.replace("1", "2").replace("Tabs", "Spaces")))
        .isEqualTo("---\ntopic: b\npriority: 2\n---\nSpaces.\n");
    assertThat(
            merged(
                "memory/a.md",
                null,
                "---\nlearned: 1\n---\nTabs.\n",
                "---\nlearned: 2\n---\nTabs.\n"))
        .isEqualTo("---\nlearned: 2\n---\nTabs.\n");
  }

  @Test
  void aliasesAndBinaryFilesAreNeverTakenApart() {
    assertThat(FileMerge.of(SHIP, "a: 1\n", "a: &x [*x]\n", "a: 2\n"))
        .isEqualTo(new FileMerge("a: 2\n", true));
    assertThat(FileMerge.of("skills/s/a.png", "\0a\nb\nc\n", "\0x\nb\nc\n", "\0a\nb\ny\n"))
        .isEqualTo(new FileMerge("\0a\nb\ny\n", true));
  }
}
