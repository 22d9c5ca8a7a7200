package gitagent.knowledge.sync;

import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.SideRepository;
import gitagent.knowledge.store.StateStore;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionNote;
import gitagent.knowledge.store.VersionNote.Field;
import gitagent.knowledge.store.VersionSigner;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the user's git makes of the signatures on the remote's versions. */
final class Signatures {
  /** From the most to the least reassuring. */
  enum Trust {
    /** There is no signature, and nothing suggests that there should be. */
    NOT_USED,
    GOOD,
    MISSING,
    UNKNOWN,
    BAD
  }

  /** The finding on one version, or the worst on several. */
  record Verdict(Trust trust, String signer) {
    boolean isDoubtful() {
      return trust.compareTo(Trust.GOOD) > 0;
    }

    String sentence() {
      return switch (trust) {
        case NOT_USED -> "";
        case GOOD -> "It has a good signature from " + signer + ".";
        case MISSING -> "It is unsigned, though your versions should have a signature.";
        case UNKNOWN -> "Its signature is from an unknown key, which your git does not trust.";
        case BAD -> "It has a bad signature: it was changed after signing, or the key is revoked.";
      };
    }
  }

  private static final Verdict NONE = new Verdict(Trust.NOT_USED, "");

  private final SideRepository git;
  private final Map<String, Verdict> known = new HashMap<>();
  private final Set<String> signed = new HashSet<>();

  private final Set<String> unsigned = new HashSet<>();

  /** Otherwise anyone could pass a changed version by taking its signature off. */
  private final boolean expected;

  /**
   * Finds which of the fetched versions are signed.
   *
   * @param signedBefore whether the remote had a signed version at an earlier sync
   */
  Signatures(StateStore store, SideRepository git, List<Version> fetched, boolean signedBefore)
      throws IOException {
    this.git = git;
    for (Version version : fetched) {
      (store.isSigned(version.id()) ? signed : unsigned).add(version.id());
    }
    expected = signedBefore || !signed.isEmpty() || new VersionSigner(git.project()).signs();
  }

  boolean anySigned() {
    return !signed.isEmpty();
  }

  Verdict worst(Collection<Version> versions) {
    verify(
        versions.stream()
            .map(Version::id)
            .filter(id -> signed.contains(id) && !known.containsKey(id))
            .toList());
    return versions.stream()
        .flatMap(version -> Stream.of(own(version), carried(version)))
        .max(Comparator.comparing(Verdict::trust))
        .orElse(NONE);
  }

  /**
   * The note for a rewritten copy of a version. The copy gets this machine's signature, so a doubt
   * about the original has to travel in its words.
   */
  VersionNote carryingDoubt(Version original, VersionNote note) {
    Verdict verdict = worst(List.of(original));
    return verdict.isDoubtful() ? note.with(Field.SIGNATURE, verdict.trust().name()) : note;
  }

  private Verdict own(Version version) {
    Trust otherwise =
        signed.contains(version.id())
            ? Trust.UNKNOWN
            : expected && unsigned.contains(version.id()) ? Trust.MISSING : Trust.NOT_USED;
    return known.getOrDefault(version.id(), new Verdict(otherwise, ""));
  }

  private static Verdict carried(Version version) {
    return Stream.of(Trust.MISSING, Trust.UNKNOWN, Trust.BAD)
        .filter(trust -> trust.name().equals(version.note().get(Field.SIGNATURE)))
        .map(trust -> new Verdict(trust, ""))
        .findFirst()
        .orElse(NONE);
  }

  private void verify(List<String> commits) {
    if (commits.isEmpty()) {
      return;
    }
    GitCommand check =
        GitCommand.of("log", "--no-show-signature", "--no-walk", "--stdin", "--format=%H %G? %GS")
            .revisions(commits, List.of());
    String lines;
    try {
      lines = git.text(check);
    } catch (Failure unreadable) {
      // Git gives up on a signature of a form that it does not know, which then counts as unknown.
      git.project().cancellation().check();
      return;
    }
    for (String line : lines.lines().toList()) {
      String[] parts = line.split(" ", 3);
      if (parts.length == 3) {
        Trust trust =
            switch (parts[1]) {
              case "G" -> Trust.GOOD;
              case "B", "R" -> Trust.BAD;
              default -> Trust.UNKNOWN;
            };
        known.put(parts[0], new Verdict(trust, parts[2]));
      }
    }
  }
}
