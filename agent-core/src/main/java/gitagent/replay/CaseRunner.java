package gitagent.replay;

import gitagent.GitAgent;
import gitagent.cases.CaseResult;
import gitagent.cases.CaseShelf;
import gitagent.cases.KeptCase;
import gitagent.cases.ScratchCopy;
import gitagent.cases.grade.Grader;
import gitagent.contract.Caller;
import gitagent.contract.Finding;
import gitagent.contract.Preview;
import gitagent.contract.Step;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.guard.Approver;
import gitagent.guard.Channel;
import gitagent.guard.Consent;
import gitagent.guard.Events;
import gitagent.host.Cancellation;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.log.TypedRequest;
import gitagent.knowledge.Script;
import gitagent.knowledge.review.VersionLookup;
import gitagent.llm.Model;
import gitagent.loop.Conversation;
import gitagent.loop.RequestReport;
import gitagent.rehearsal.ShadowDirectory;
import gitagent.settings.Settings;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs cases on scratch copies, each once for the same items, and keeps the results as evidence.
 */
public final class CaseRunner {
  /** The person accepted the request once, and nothing real is at stake now. */
  private static final Consent AGREED =
      Consent.of(
          Consent.Level.EVERYTHING,
          new Approver() {
            @Override
            public Choice offer(Preview preview, int readings) {
              return Choice.YES;
            }

            @Override
            public boolean overrule(Finding finding) {
              return true;
            }
          });

  private final GitAgent agent;
  private final Repo real;
  private final CaseShelf shelf;
  private final BiConsumer<KeptCase, VersionLookup.Items> beginning;
  private final Map<List<String>, CaseResult> done = new HashMap<>();

  /**
   * Makes one.
   *
   * @param beginning hears of each run as it begins
   */
  public CaseRunner(
      GitAgent agent,
      Cancellation cancellation,
      BiConsumer<KeptCase, VersionLookup.Items> beginning) {
    this.agent = agent;
    this.beginning = beginning;
    real = agent.repo().fresh(cancellation);
    shelf = new CaseShelf(real);
  }

  /** Such a run says nothing about a version, so it is no evidence. */
  public static boolean lacksItsModel(GitAgent agent, KeptCase kept) {
    return agent.settings().model() == null && !kept.request().model().isEmpty();
  }

  /** Fails if the case could not be run, as when the model cannot be reached. */
  public CaseResult run(KeptCase kept, VersionLookup.Items items) {
    return done.computeIfAbsent(
        List.of(kept.name(), items.fingerprint()),
        unused -> {
          beginning.accept(kept, items);
          try (ShadowDirectory directory = new ShadowDirectory(real.layout().temporary())) {
            CaseResult result = run(kept, items, ScratchCopy.of(kept, shelf, directory.path()));
            if (!lacksItsModel(agent, kept)) {
              shelf.record(kept, items.fingerprint(), result);
            }
            return result;
          } catch (IOException e) {
            throw Failure.io("run the case " + kept.name(), e);
          }
        });
  }

  private CaseResult run(KeptCase kept, VersionLookup.Items items, ScratchCopy copy)
      throws IOException {
    TypedRequest request = kept.request();
    Grader grader = new Grader(copy.repo(), request.words(), Grader.OpenMessages.FORM);
    Model configured = agent.settings().model();
    WatchedModel model = configured == null ? null : new WatchedModel(configured);
    GitAgent scratch = new GitAgent(copy.in(request.folder()), with(model, agent.settings()));
    String version = new VersionLookup(scratch.state()).install(items);
    Conversation conversation =
        scratch.converse(new Caller(agent.actor(), Caller.Kind.PERSON, version, Caller.Via.CASE));
    conversation.resume(request.earlier());

    List<Step> withheld = new ArrayList<>();
    Events events =
        new Events() {
          @Override
          public void running(Step step) {
            if (step.leavesRepository()) {
              withheld.add(step);
            }
          }
        };
    RequestReport report =
        conversation.ask(
            request.words().replace(real.root() + "/", copy.repo().root() + "/"),
            new Channel(AGREED, events, real.cancellation()));
    real.cancellation().check();
    if (model != null) {
      model.requireAnswered();
    }

    List<String> why = new ArrayList<>();
    if (report.error() != null) {
      why.add(
          "The request did not succeed: "
              + report.error().getMessage().lines().findFirst().orElse(""));
    }
    why.addAll(grader.differences(shelf.accepted(kept), grader.read(copy.repo(), copy.remotes())));
    Set<String> skipped = new LinkedHashSet<>(request.scripts());
    for (Step step : withheld) {
      Script.runBy(step)
          .ifPresentOrElse(
              skipped::remove,
              () -> why.add("It would go beyond the repository: " + step.words() + "."));
    }
    skipped.forEach(script -> why.add("It does not run the script " + script + "."));
    return new CaseResult(
        why.isEmpty(),
        why.stream().map(JournalEntry::brief).toList(),
        withheld.stream().map(step -> JournalEntry.brief(step.words())).toList(),
        report.usage(),
        model == null ? "" : model.name(),
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
  }

  private static Settings with(@Nullable Model model, Settings own) {
    return new Settings(
        model,
        own.modelLine(),
        own.maxTurns(),
        own.contextTokens(),
        own.shortcuts(),
        false,
        List.of(),
        own.actor());
  }
}
