package gitagent.rehearsal;

import gitagent.contract.Action;
import gitagent.contract.Effect;
import gitagent.contract.Forecast;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Performs steps one after another on a shadow of the repository, and tells what each does and
 * loses. The shadow is made when the first step needs it, and is gone when the rehearsal ends.
 */
public final class Rehearsal {
  /**
   * A step as it went.
   *
   * @param stop why it stopped part-way, as at conflicts, if it did
   */
  public record Performed(Step step, @Nullable Failure stop) {}

  /** The shadow lacked something that a step turned out to need, so the rehearsal starts again. */
  private static final class Incomplete extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final int DESCRIBED_FILES = 500;
  private static final long DESCRIBED_BYTES = 32 << 20;

  private final Instant moment;
  private final WantedPaths wanted;
  private final MissingObjects missing;
  private final Deque<ShadowDirectory> directory = new ArrayDeque<>();
  private Repo real;
  private @Nullable Shadow shadow;
  private @Nullable ForecastNotes notes;

  /** A last step that describes itself, and so has not had to run on the shadow. */
  private @Nullable Step described;

  private Rehearsal(Repo real, Instant moment, WantedPaths wanted, MissingObjects missing) {
    this.real = real;
    this.moment = moment;
    this.wanted = wanted;
    this.missing = missing;
  }

  /**
   * Gives the play a rehearsal, as often as it takes for the shadow to hold all that matters.
   *
   * @param real a view that is {@link Repo#dated} at the moment given
   * @param words the words of the calls, some of which may name files
   */
  public static <T> T run(
      Repo real, Instant moment, List<String> words, Function<Rehearsal, T> play) {
    WantedPaths wanted = new WantedPaths(words);
    MissingObjects missing = new MissingObjects();

    while (true) {
      Rehearsal rehearsal = new Rehearsal(real, moment, wanted, missing);
      try {
        return play.apply(rehearsal);
      } catch (Incomplete again) {
        real.cancellation().check();
      } finally {
        rehearsal.directory.forEach(ShadowDirectory::close);
      }
    }
  }

  /** Whether a step has run, so that the repository is no longer the real one. */
  public boolean hasBegun() {
    return shadow != null;
  }

  /** The repository as the steps so far leave it, for planning the next call. */
  public Repo repo() {
    return shadow == null ? real : io(shadow::withFiles);
  }

  /** The same, for a look at its refs and commits alone. */
  public Repo result() {
    return shadow == null ? real : shadow.repo();
  }

  /** Forgets what was read of the real repository, after a wait for a model or a remote. */
  public Repo lookAgain() {
    real = real.fresh();
    return real;
  }

  /**
   * Starts again if a failure on the shadow was only for want of objects that a partial clone
   * lacks.
   */
  public void retryIfObjectsWereMissing() {
    Shadow current = shadow;
    if (current != null && io(() -> missing.fetch(current.repo()))) {
      throw new Incomplete();
    }
  }

  /** Notes the files that later steps will need, so that the shadow has them from its start. */
  public void expect(List<Step> steps) {
    if (shadow == null) {
      steps.stream()
          .map(Step::trial)
          .filter(Trial::hasEffect)
          .forEach(trial -> wanted.whole.addAll(trial.paths()));
    }
  }

  /**
   * Performs a step as its trial says. It fails where the real step would, or must be refused.
   *
   * @param moreFollow whether a later step needs its result
   */
  public Performed perform(Step step, boolean moreFollow) {
    Trial trial = step.trial();
    if (!trial.hasEffect() && !(moreFollow && trial.kind() == Trial.Kind.DESCRIBED)) {
      described = trial.kind() == Trial.Kind.DESCRIBED ? step : null;
      return new Performed(step, null);
    }
    return io(() -> perform(step, shadowFor(trial), moreFollow));
  }

  /** Keeps, from now on, what a {@link #forecast} needs to know of each step. */
  public void takeNotes() {
    notes = new ForecastNotes();
  }

  /**
   * What the steps have left behind. This comes after all else, so that nothing it does can change
   * what the rehearsal found, and a plan goes without it rather than fail for it.
   */
  public Optional<Forecast> forecast(boolean partial) {
    ForecastNotes taken = notes;
    if (taken == null) {
      return Optional.empty();
    }
    try {
      boolean whole = described == null || performDescribed(described, taken);
      return shadow == null
          ? Optional.empty()
          : Optional.of(taken.forecast(real, shadow.repo(), partial || !whole));
    } catch (IOException | RuntimeException e) {
      real.cancellation().check();
      real.environment().trace().failed(Failure.from(new IllegalStateException(e)));
      return Optional.empty();
    }
  }

  /** Says whether it did. It does not where the shadow would need too much copied into it. */
  private boolean performDescribed(Step step, ForecastNotes taken) throws IOException {
    List<RepoPath> paths = step.trial().paths();
    if (paths.size() > DESCRIBED_FILES
        || paths.stream().mapToLong(path -> path.in(real.root()).toFile().length()).sum()
            > DESCRIBED_BYTES) {
      return false;
    }
    Action standIn = step.trial().standIn();
    // What stands in for a push or a fetch only sets refs.
    Shadow on = shadowFor(standIn == null ? step.trial() : Trial.REFS_ONLY);
    ShadowState before = on.observe();
    UncommittedWork work = on.uncommitted(before);
    on.apply(Objects.requireNonNullElse(standIn, step.action()));
    Difference difference = on.differenceFrom(before, work);
    taken.add(step, difference.effect(moment), difference, work);
    return true;
  }

  private Shadow shadowFor(Trial trial) throws IOException {
    if (shadow == null) {
      directory.add(ShadowDirectory.like(real.layout()));
      shadow = new Shadow(real, directory.getFirst().path(), wanted, missing);
    }
    if (shadow.want(trial.paths())) {
      throw new Incomplete();
    }
    if (trial.kind() != Trial.Kind.REFS_ONLY) {
      shadow.withFiles();
    }
    return shadow;
  }

  private Performed perform(Step step, Shadow on, boolean moreFollow) throws IOException {
    ShadowState before = on.observe();
    UncommittedWork work = on.uncommitted(before);

    List<String> progress = Operation.progress(on.repo());
    Failure failure = null;
    try {
      on.apply(Objects.requireNonNullElse(step.trial().standIn(), step.action()));
    } catch (Failure thrown) {
      real.cancellation().check();
      failure = thrown;
    }
    retryIfObjectsWereMissing();
    Difference difference = on.differenceFrom(before, work);
    if (on.wantWhatChanged(difference, failure)
        || (moreFollow && on.wantWhatHeadChanged(difference, work))) {
      throw new Incomplete();
    }
    List<RepoPath> inner =
        difference.directories.stream()
            .filter(path -> path.isNamed(".git") && before.files().containsKey(path))
            .map(RepoPath::parent)
            .toList();
    if (!inner.isEmpty()) {
      throw InnerRepository.inTheWay(inner);
    }
    Effect effect = difference.effect(moment);
    failure =
        failure == null
            ? null
            : Stops.explain(
                failure,
                step.action(),
                effect,
                progress,
                path ->
                    before.hasFile(path)
                        ? work.isUncommitted(path)
                        : path.isWithin(work.dirty().untracked()),
                on.repo());
    Step seen =
        step.trial().hasEffect()
            ? EffectWords.added(step, effect, on.repo())
                .having(effect)
                .losing(Losses.of(difference, effect, work, step.risk() == Risk.DESTRUCTIVE))
            : step;
    if (notes != null) {
      notes.add(seen, effect, difference, work);
    }
    on.catchUp(effect);
    return new Performed(seen, failure);
  }

  private interface Io<T> {
    T get() throws IOException;
  }

  private static <T> T io(Io<T> work) {
    try {
      return work.get();
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.IO_FAILED,
          "Could not rehearse the plan, so nothing was changed: " + e,
          "Check the free space in the temporary directory, or choose another with GIT_AGENT_JAVA_OPTS=-Djava.io.tmpdir=DIR.");
    }
  }
}
