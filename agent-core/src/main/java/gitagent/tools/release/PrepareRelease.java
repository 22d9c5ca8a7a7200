package gitagent.tools.release;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.RefNames;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Only proposes: tagging and pushing are calls of their own. */
public final class PrepareRelease implements Tool<PrepareRelease.Args> {
  private static final int MOST_PER_HEADING = 100;
  private static final Pattern VERSION =
      Pattern.compile("(.*?)(\\d{1,9})\\.(\\d{1,9})(?:\\.(\\d{1,9}))?(-[^+]+)?(?:\\+.*)?");

  record Args(@Arg(kind = Arg.Kind.REF) @Nullable String version) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "prepare_release",
        "Propose the next version and notes since the last tag; changes nothing.",
        Args.class,
        Risk.READ);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String head = repo.require("HEAD");
    Optional<String> last = describe(repo, "*[0-9].[0-9]*").or(() -> describe(repo, "*"));
    Map<ReleaseNote.Kind, List<String>> lines = new EnumMap<>(ReleaseNote.Kind.class);
    Map<ReleaseNote.Kind, Integer> counts = new EnumMap<>(ReleaseNote.Kind.class);
    String range = last.map(tag -> "refs/tags/" + tag + "..").orElse("") + head;
    repo.each(
        GitCommand.of("log", "-z", "--no-merges", "--format=%h%n%s%n%b", range, "--"),
        record -> {
          String[] f = record.split("\n", 3);
          ReleaseNote change = ReleaseNote.of(f[0], f[1], f[2]);
          if (counts.merge(change.kind(), 1, Integer::sum) <= MOST_PER_HEADING) {
            lines.computeIfAbsent(change.kind(), kind -> new ArrayList<>()).add(change.text());
          }
        });
    int commits = counts.values().stream().mapToInt(Integer::intValue).sum();
    if (commits == 0) {
      return Plan.answer(
          Outcome.of("There is nothing new since " + last.orElse("the start") + ".")
              .with("last_tag", last)
              .with("version", null)
              .with("commits", 0)
              .with("notes", ""));
    }
    String version =
        args.version() != null
            ? args.version()
            : next(last.orElse(""), Collections.min(counts.keySet()));
    List<String> warnings = new ArrayList<>();
    try {
      RefNames.requireNew(repo, "refs/tags/", "tag", version);
    } catch (Failure taken) {
      if (args.version() != null) {
        throw taken;
      }
      warnings.add(taken.getMessage() + " Give another version.");
    }
    StringBuilder notes = new StringBuilder("## " + version + "\n");
    lines.forEach(
        (kind, listed) -> {
          notes.append("\n### ").append(kind.heading).append("\n\n");
          listed.forEach(line -> notes.append("- ").append(line).append('\n'));
          int rest = counts.getOrDefault(kind, 0) - listed.size();
          if (rest > 0) {
            notes.append("- and ").append(rest).append(" more\n");
            warnings.add(
                "The notes leave out "
                    + Words.count(rest, "commit")
                    + " under "
                    + kind.heading
                    + "; show_commit_log has them.");
          }
        });
    return Plan.answer(
        Outcome.of(
                version
                    + " would release "
                    + Words.count(commits, "commit")
                    + last.map(tag -> " since " + tag).orElse("")
                    + ". Nothing is tagged yet.")
            .with("last_tag", last)
            .with("version", version)
            .with("commits", commits)
            .with("notes", notes.toString())
            .showing(notes.toString().stripTrailing())
            .warning(warnings));
  }

  private static Optional<String> describe(Repo repo, String pattern) {
    Exit<String> tag =
        repo.attempt(GitCommand.of("describe", "--tags", "--abbrev=0", "--match=" + pattern));
    return tag.ok() ? Optional.of(tag.out().strip()) : Optional.empty();
  }

  /** By semantic versioning, where a break before 1.0 raises the minor number. */
  private static String next(String last, ReleaseNote.Kind weight) {
    Matcher old = VERSION.matcher(last);
    if (!old.matches()) {
      return "v0.1.0";
    }
    int major = Integer.parseInt(old.group(2));
    int minor = Integer.parseInt(old.group(3));
    int patch = Integer.parseInt(Objects.requireNonNullElse(old.group(4), "0"));
    if (old.group(5) != null) {
      // A pre-release has already named the version that it leads to.
      return old.group(1) + major + "." + minor + "." + patch;
    }
    return old.group(1)
        + switch (weight) {
          case BREAKING -> major == 0 ? "0." + (minor + 1) + ".0" : (major + 1) + ".0.0";
          case FEATURE -> major + "." + (minor + 1) + ".0";
          case FIX, OTHER -> major + "." + minor + "." + (patch + 1);
        };
  }
}
