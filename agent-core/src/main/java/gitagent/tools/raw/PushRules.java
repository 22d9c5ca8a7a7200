package gitagent.tools.raw;

import gitagent.contract.Action;
import gitagent.contract.Loss;
import gitagent.contract.Plan;
import gitagent.contract.RemoteUpdate;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.PushUrl;
import gitagent.git.RemoteBranches;
import gitagent.git.Repo;
import gitagent.text.Words;
import gitagent.tools.remote.Outgoing;
import gitagent.tools.remote.PushRemote;
import gitagent.tools.remote.SendPush;
import gitagent.tools.remote.TrialPush;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** git push. Every ref is spelled in full, so that no setting sends more than was shown. */
final class PushRules {
  private static final String HEADS = "refs/heads/";
  private static final String TAGS = "refs/tags/";

  /** One ref to set on the remote; without a source it is deleted. */
  private record Update(@Nullable String source, String target) {}

  private final RawCall run;
  private final GitLine line;
  private final Repo repo;

  private PushRules(RawCall run) {
    this.run = run;
    line = run.line();
    repo = run.repo();
  }

  static @Nullable Rule rule(String name) {
    String options =
        "-u|--set-upstream -d|--delete --tags --all --atomic -q|--quiet -v|--verbose -f|--force"
            + " --force-with-lease -o|--push-option=";
    return name.equals("push") ? Rule.closed(options, run -> new PushRules(run).plan()) : null;
  }

  private Plan plan() {
    List<String> names = line.names(0, Integer.MAX_VALUE, "a remote and refs");
    String named = names.isEmpty() ? null : RemoteRules.require(repo, names.get(0));
    List<String> refspecs = names.stream().skip(1).toList();
    boolean forced =
        line.has("--force", "--force-with-lease")
            || refspecs.stream().anyMatch(refspec -> refspec.startsWith("+"));
    if (line.has("--push-option") && (forced || refspecs.isEmpty())) {
      throw GitLine.refusal(
          "git-agent guards a push option only in a push that names its refs and does not force.",
          "Name the remote and the branch, or set push.pushOption.");
    } else if (forced) {
      return force(named, refspecs);
    } else if (refspecs.isEmpty() && !line.has("--tags", "--all", "--delete")) {
      return run.handTo("push", "remote", named);
    }
    String remote = named != null ? named : usualRemote();
    List<Update> updates = new ArrayList<>();
    refspecs.forEach(
        refspec -> updates.add(update(remote, line.has("--delete") ? ":" + refspec : refspec)));
    for (String ref : repo.refs().keySet()) {
      if (!line.has("--delete")
          && (ref.startsWith(TAGS)
              ? line.has("--tags")
              : ref.startsWith(HEADS) && line.has("--all"))) {
        updates.add(new Update(ref, ref));
      }
    }
    if (updates.isEmpty()) {
      throw line.usage("a branch or tag that exists");
    }
    return run.change(step(remote, updates)).warning(pastTheRefspec(remote, updates));
  }

  /** Git lets a push that names a ref go past a refspec such as HEAD:refs/for/main. */
  private List<String> pastTheRefspec(String remote, List<Update> updates) {
    if (repo.config("remote." + remote + ".push").isEmpty()) {
      return List.of();
    }
    return TrialPush.plain(repo, remote).stream()
        .filter(
            usual ->
                updates.stream()
                    .anyMatch(
                        update ->
                            usual.source().equals(update.source())
                                && !usual.target().equals(update.target())))
        .map(
            usual ->
                "This goes past remote."
                    + remote
                    + ".push, which sends a plain push to "
                    + usual.target()
                    + ".")
        .toList();
  }

  private String usualRemote() {
    return PushRemote.of(repo, null, repo.branch().orElse(null));
  }

  /** Only the push tool forces, since it pins a lease to the tip that it previewed. */
  private Plan force(@Nullable String remote, List<String> refspecs) {
    String branch = refspecs.isEmpty() ? null : refspecs.get(0).replaceFirst("^\\+", "");
    boolean current = branch == null || branch.equals("HEAD");
    if (refspecs.size() > 1
        || line.has("--tags", "--all", "--delete")
        || !line.value("--force-with-lease").orElse("").isEmpty()
        || !(current || repo.refs().containsKey(HEADS + branch))) {
      throw GitLine.refusal(
          "A forced push takes one branch, under its own name, with a lease on the previewed tip.",
          "Use the push tool with force. To move a tag, delete it on the remote and push it.");
    }
    return run.handTo("push", "remote", remote, "branch", current ? null : branch, "force", true);
  }

  private Update update(String remote, String refspec) {
    String[] sides = refspec.split(":", 2);
    if (refspec.contains("*") || sides[sides.length - 1].isEmpty()) {
      throw line.usage("each ref by name, without a pattern");
    }
    if (sides[0].isEmpty()) {
      return new Update(null, sides[1]);
    }
    String source = fullName(sides[0]);
    // Git applies no setting to a push of HEAD.
    String target =
        sides.length == 2
            ? sides[1]
            : sides[0].equals("HEAD") ? source : TrialPush.targetOf(repo, remote, source);
    if (sides.length == 2 && !target.startsWith("refs/")) {
      target = (source.startsWith(TAGS) ? TAGS : HEADS) + target;
    }
    if (!target.startsWith("refs/")) {
      throw line.usage("a branch or tag as the destination, such as " + sides[0] + ":NAME");
    }
    return new Update(source, target);
  }

  private String fullName(String name) {
    if (name.equals("HEAD")) {
      return run.repo().branch().map(branch -> HEADS + branch).orElse(name);
    }
    List<String> found =
        Stream.of(HEADS + name, TAGS + name).filter(repo.refs()::containsKey).toList();
    if (found.size() > 1) {
      throw line.usage("refs/heads/" + name + " or refs/tags/" + name + ", since both exist");
    }
    return found.isEmpty() ? name : found.get(0);
  }

  private Step step(String remote, List<Update> updates) {
    List<String> options = new ArrayList<>(line.startWithout("-d|--delete|--all|--tags").args());
    options.add(1, "--no-follow-tags");
    if (repo.config("push.recursesubmodules")
        .or(() -> repo.config("submodule.recurse"))
        .isPresent()) {
      options.add("--recurse-submodules=check");
    }
    List<String> refspecs = new ArrayList<>();
    List<String> words = new ArrayList<>();
    List<RemoteUpdate> pushes = new ArrayList<>();
    List<Loss> losses = new ArrayList<>();
    List<GitCommand> commands = new ArrayList<>();
    List<String> detail = new ArrayList<>();
    for (Update update : updates) {
      String source = update.source();
      if (source == null) {
        Map.Entry<String, String> doomed = onRemote(remote, update.target());
        String ref = doomed.getKey();
        String tip = doomed.getValue();
        options.add("--force-with-lease=" + ref + ":" + tip);
        refspecs.add(":" + ref);
        words.add("delete " + describe(ref));
        pushes.add(new RemoteUpdate(remote, ref, null));
        commands.add(SendPush.keep(tip));
        losses.addAll(deleting(remote, ref, tip));
        detail.add("To put it back: " + GitCommand.of("push", remote, tip + ":" + ref).display());
      } else {
        refspecs.add(source + ":" + update.target());
        words.add("update " + describe(update.target()));
        pushes.add(new RemoteUpdate(remote, update.target(), repo.require(source)));
      }
    }
    commands.add(GitCommand.of(options).with(remote).with(refspecs));
    Step step =
        Step.of("Push to " + remote + ": " + Words.list(words, 10), new Action.RunGit(commands))
            .losing(losses)
            .explained(String.join("\n", detail));
    List<String> tips = pushes.stream().flatMap(push -> Stream.ofNullable(push.commit())).toList();
    return Outgoing.of(repo, tips, Outgoing.knownTo(remote, repo))
        .describe(repo, step, pushes, List.of());
  }

  private static String describe(String ref) {
    return ref.replaceFirst("^refs/heads/", "the branch ").replaceFirst("^refs/tags/", "the tag ");
  }

  /** The ref that a name means on the remote, and its tip now, to which the lease is pinned. */
  private Map.Entry<String, String> onRemote(String remote, String name) {
    String url = PushUrl.of(repo, remote);
    List<String> meant = List.of(name, HEADS + name, TAGS + name);
    List<Map.Entry<String, String>> found =
        repo.original()
            .text(GitCommand.of("ls-remote", "--refs", "--", url).with(meant))
            .lines()
            .map(row -> row.split("\t", 2))
            .map(row -> Map.entry(row[1], row[0]))
            .filter(ref -> meant.contains(ref.getKey()))
            .toList();
    if (found.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          remote + " has no branch or tag called " + name + ".",
          "`git ls-remote` lists what it has.");
    } else if (found.size() > 1) {
      throw line.usage("refs/heads/" + name + " or refs/tags/" + name + ", since both exist");
    }
    return found.get(0);
  }

  private List<Loss> deleting(String remote, String ref, String tip) {
    String what = describe(ref) + " on " + remote;
    if (repo.resolve(tip).isEmpty()) {
      throw new Failure(
          ErrorCode.CHANGED_SINCE,
          "There is work in " + what + " that is not here, so it could not be put back.",
          "Fetch first; the preview then lists it.");
    }
    String tracking = ref.replace(HEADS, RemoteBranches.prefix(repo, remote));
    List<Loss> losses = new ArrayList<>();
    losses.add(new Loss(what + ", at " + Commit.abbreviate(tip), remote + " " + ref + " " + tip));
    List<String> others =
        repo.refs().entrySet().stream()
            .filter(other -> !other.getKey().equals(tracking))
            .map(Map.Entry::getValue)
            .toList();
    repo.log(List.of(tip), others).forEach(commit -> losses.add(Loss.of(commit)));
    return losses;
  }
}
