package gitagent.tools.raw;

import gitagent.contract.Plan;
import gitagent.git.GitCommand;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The subcommands that only read. */
public final class ReadRules {
  private static final String DIFF =
      """
      -p|-u|--patch -s|--no-patch -U|--unified? --raw --stat --numstat --shortstat --dirstat
      --summary --compact-summary --patch-with-stat --name-only --name-status -z --check --binary
      --full-index --abbrev --no-abbrev -M? --find-renames -C? --find-copies --find-copies-harder
      -B? --no-renames --diff-filter= -S= -G= --pickaxe-all --pickaxe-regex --find-object= -R
      --relative -a|--text -w|--ignore-all-space -b|--ignore-space-change --ignore-space-at-eol
      --ignore-cr-at-eol --ignore-blank-lines -W|--function-context --word-diff --color-words
      --color --no-color --color-moved --minimal --patience --histogram --diff-algorithm=
      --exit-code --quiet --no-ext-diff --no-textconv --no-prefix --submodule --ignore-submodules
      --cc --stat-width= --stat-count=
      """;
  private static final String WALK =
      """
      -NUMBER -n|--max-count= --skip= --since|--after= --until|--before= --author= --committer=
      --grep= --all-match --invert-grep -i|--regexp-ignore-case -E|--extended-regexp
      -F|--fixed-strings -P|--perl-regexp --merges --no-merges --min-parents --max-parents
      --first-parent --not --all --branches --tags --remotes --glob= --exclude= --reflog
      -g|--walk-reflogs --left-right --left-only --right-only --cherry --cherry-pick --cherry-mark
      --merge --boundary --ancestry-path --full-history --simplify-merges --simplify-by-decoration
      --topo-order --date-order --author-date-order --reverse --no-walk --pretty --format=
      --oneline --abbrev-commit --no-abbrev-commit --date= --relative-date --parents --children
      --graph --decorate --no-decorate --source --notes --no-notes --use-mailmap --follow -L= -m -c
      --diff-merges= --count --objects
      """;

  /** What lists branches and tags. The filters take the next word if there is one, as it stands. */
  static final String LISTING =
      " --sort= --format= --points-at= --contains --no-contains --merged --no-merged --color"
          + " --no-color --column --no-column ";

  private ReadRules() {}

  /** Whether a subcommand, with its second word if it has one, can only read. */
  public static boolean includes(String name) {
    return rule(name) != null;
  }

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "log", "show", "rev-list" -> reading(DIFF + WALK, "-O");
      case "diff" -> reading(DIFF + "--cached|--staged --merge-base --ours --theirs --base", "-O");
      case "reflog show", "stash list", "whatchanged" -> withoutDrivers(DIFF + WALK);
      case "diff-tree", "diff-index", "diff-files" ->
          withoutDrivers(DIFF + "-r -t -m -c --root --no-commit-id --cached --pretty --format=");
      case "stash show" ->
          Rule.open(DIFF + "--include-untracked --only-untracked", "-O", ReadRules::stashShow);
      case "shortlog" ->
          Rule.open(
              WALK + "-n|--numbered -s|--summary -e|--email -c --group=",
              "-O",
              ReadRules::shortlog);
      case "blame" ->
          Rule.open(
              """
              -L= -l -s -t -e|--show-email -f|--show-name -n|--show-number -w -M? -C? -p|--porcelain
              --line-porcelain --date= --since= --root --first-parent --ignore-rev= --abbrev
              """,
              "-S -O --contents --ignore-revs-file",
              run -> run.read(command(run, "--no-textconv")));
      case "grep" ->
          Rule.open(
              """
              -e= -n|--line-number -i|--ignore-case -w|--word-regexp -v|--invert-match -I -h -H -z
              -l|--files-with-matches|--name-only -L|--files-without-match -c|--count -q|--quiet
              -E|--extended-regexp -F|--fixed-strings -P|--perl-regexp -A= -B= -C|--context= -NUMBER
              -m|--max-count= --cached --untracked --and --or --not --all-match --heading --break
              -p|--show-function -W|--function-context --max-depth= --full-name --column --no-color
              """,
              "-f -O --open-files-in-pager --no-exclude-standard --ext-grep",
              ReadRules::grep);
      case "status" ->
          reading(
              """
              -s|--short -b|--branch --porcelain --long -z -u|--untracked-files? --ignored
              --show-stash --ahead-behind --no-renames --renames --ignore-submodules
              """,
              // Its diff goes through textconv, which no option turns off.
              "-v --verbose");
      case "ls-files" ->
          reading(
              """
              -c|--cached -d|--deleted -m|--modified -o|--others -i|--ignored -s|--stage -t -v -z
              -u|--unmerged --directory --exclude-standard -x|--exclude= --eol --error-unmatch
              --full-name --abbrev --format= --deduplicate
              """,
              "-X");
      case "ls-tree" ->
          reading("-r -d -t -z -l|--long --name-only --full-name --full-tree --abbrev", "");
      case "cat-file" -> reading("-p -t -s -e", "--batch --batch-check --batch-command");
      case "rev-parse" ->
          Rule.closed(
              """
              --verify -q|--quiet --short --abbrev-ref --symbolic --symbolic-full-name --all
              --branches --tags --remotes --show-toplevel --git-dir --git-common-dir
              --absolute-git-dir --is-inside-work-tree --is-bare-repository
              --is-shallow-repository --show-object-format
              """,
              run -> run.read(command(run)));
      case "merge-base" -> reading("-a|--all --is-ancestor --fork-point --octopus", "");
      case "describe" ->
          reading(
              "--tags --all --always --long --contains --exact-match --first-parent --abbrev"
                  + " --match= --exclude=",
              // These refresh the index.
              "--dirty --broken");
      case "for-each-ref" -> reading(LISTING + "--count=", "");
      case "show-ref" ->
          reading("--head --heads --tags -d|--dereference -s|--hash? --verify -q|--quiet", "");
      case "name-rev" -> reading("--name-only --tags --always --refs=", "--annotate-stdin");
      case "cherry" -> reading("-v --abbrev", "");
      case "show-branch" -> reading("-a|--all -r|--remotes --list --current --more", "");
      case "count-objects" -> reading("-v|--verbose -H|--human-readable", "");
      case "check-ignore" -> reading("-v|--verbose -n|--non-matching -q|--quiet --no-index", "");
      case "check-attr" -> reading("-a|--all --cached", "");
      case "range-diff" -> withoutDrivers("-s|--no-patch --stat --creation-factor= --no-color");
      case "fsck" ->
          Rule.closed(
              "--full --unreachable --dangling --no-dangling --no-reflogs --connectivity-only"
                  + " --no-progress --strict",
              run -> run.read(command(run)));
      case "worktree list" -> reading("--porcelain -v|--verbose -z", "");
      case "submodule status" -> Rule.closed("--cached --recursive", r -> r.read(command(r)));
      case "version", "bisect log", "notes list", "notes show", "sparse-checkout list" ->
          Rule.closed("", run -> run.read(command(run)));
      default -> null;
    };
  }

  private static Rule reading(String options, String refused) {
    return Rule.open(options, refused, run -> run.read(command(run)));
  }

  /** The git layer turns diff drivers off for diff, log and show, but not for these. */
  private static Rule withoutDrivers(String options) {
    return Rule.open(
        options, "-O", run -> run.read(command(run, "--no-ext-diff", "--no-textconv")));
  }

  static GitCommand command(RawCall run, String... first) {
    Pathspecs pathspecs = run.pathspecs();
    return withPaths(run, run.line().inOrder(List.of(first), pathspecs::revisionOrPath));
  }

  private static GitCommand withPaths(RawCall run, GitCommand command) {
    GitLine line = run.line();
    return command.withIf(line.isSeparated(), "--").with(run.pathspecs().fromRoot(line.paths()));
  }

  /** Any option at all, ours too, turns its default from a summary into a patch. */
  private static Plan stashShow(RawCall run) {
    boolean plain = run.line().start().args().size() == 2;
    String format = plain ? "--stat" : "--no-color";
    return run.read(command(run, format, "--no-ext-diff", "--no-textconv"));
  }

  /** Without a revision and a terminal, it would summarise its empty input. */
  private static Plan shortlog(RawCall run) {
    GitLine line = run.line();
    boolean bare = line.operands().isEmpty() && !line.has("--all", "--branches", "--remotes");
    return run.read(bare ? command(run, "HEAD") : command(run));
  }

  /** Its pattern may look like a path, and git keeps its paths inside the work tree. */
  private static Plan grep(RawCall run) {
    return run.read(withPaths(run, run.line().inOrder(List.of(), UnaryOperator.identity())));
  }
}
