package gitagent.knowledge.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.item.ItemKind;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.StateStore;
import gitagent.knowledge.store.TextDiffs;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionNote;
import gitagent.knowledge.store.VersionNote.Field;
import gitagent.knowledge.store.VersionSigner;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One transaction on the state as one project sees it: the user's scope and its own. */
final class ProjectTransaction {
  private static final String CANDIDATES = StateHome.CANDIDATES;

  final StateStore store;
  final String project;
  final List<String> scopes;
  final VersionSigner signer;
  final OtherProjects others;
  private final ItemValidator validator;
  private final Map<String, Map<String, String>> read = new HashMap<>();

  ProjectTransaction(StateStore store, String project, ProjectState state) {
    this.store = store;
    this.project = project;
    validator = new ItemValidator(state.registry());
    signer = new VersionSigner(state.repo());
    others = new OtherProjects(state, this);
    scopes = List.of(StateHome.USER, project);
  }

  @Nullable String main() throws IOException {
    return store.ref(StateStore.MAIN);
  }

  @Nullable String active() throws IOException {
    return store.ref(StateHome.ACTIVE);
  }

  /** A scope's files on main. */
  Map<String, String> files(String scope) throws IOException {
    return files(main(), scope);
  }

  Map<String, String> files(@Nullable String commit, String scope) throws IOException {
    Map<String, String> files = read.get(commit + scope);
    if (files == null) {
      files = store.files(commit, scope);
      read.put(commit + scope, files);
    }
    return files;
  }

  List<ItemEdit> edits(Version version) throws IOException {
    return store.edits(version.parent(), version.id(), scopes);
  }

  /** Validates edits to main, and rates them. No caller has a say in the risk. */
  StateChange.Level assess(List<ItemEdit> edits) throws IOException {
    return assess(main(), edits);
  }

  StateChange.Level assess(@Nullable String base, List<ItemEdit> edits) throws IOException {
    Map<String, String> own = ItemEdit.apply(project, files(base, project), edits);
    validator.check(ItemEdit.apply(StateHome.USER, files(base, StateHome.USER), edits), own, edits);
    return rate(base, edits);
  }

  /** A workflow of the user's may be what another project runs unattended, so all of them count. */
  StateChange.Level rate(@Nullable String base, List<ItemEdit> edits) throws IOException {
    return others.areAtRisk(base, edits)
        ? StateChange.Level.HIGH
        : RiskRating.of(edits, ItemEdit.apply(project, files(base, project), edits));
  }

  /**
   * The same for a candidate's edits. What a sync brings may repeat a memory of the user's, as it
   * did on its own machine. Its risk never falls, since a doubtful signature may have raised it.
   */
  StateChange.Level assess(List<ItemEdit> edits, VersionNote note) throws IOException {
    if (!Arrivals.isArrival(note)) {
      return assess(edits);
    }
    Map<String, String> own = ItemEdit.apply(project, files(project), edits);
    validator.checkTogether(ItemEdit.apply(StateHome.USER, files(StateHome.USER), edits), own);
    return note.get(Field.RISK).equals(StateChange.Level.HIGH.id())
        ? StateChange.Level.HIGH
        : rate(main(), edits);
  }

  /**
   * Adds to a note what the code has established about the edits: their scope, their risk and the
   * checks that passed.
   */
  VersionNote stamp(VersionNote note, List<ItemEdit> edits, StateChange.Level risk) {
    return note.with(
            Field.SCOPE,
            edits.stream().map(ItemEdit::scope).distinct().collect(Collectors.joining(" ")))
        .with(Field.RISK, risk.id())
        .with(Field.CHECKS, ItemValidator.PASSED);
  }

  Version offer(EditMerge merge, VersionNote note) throws IOException {
    return offer(merge.edits(), note.with(Field.CONFLICTS, String.join(", ", merge.conflicts())));
  }

  /** Validates edits to main and stores them as a candidate, unless the same one is waiting. */
  Version offer(List<ItemEdit> edits, VersionNote note) throws IOException {
    StateChange.Level risk = assess(edits, note);
    for (Version waiting : candidates()) {
      if (waiting.note().get(Field.TEAM).equals(note.get(Field.TEAM))
          && waiting.note().get(Field.MACHINE).equals(note.get(Field.MACHINE))
          && edits(waiting).equals(edits)
          && waiting.note().get(Field.RISK).equals(risk.id())) {
        return waiting;
      }
    }
    return nominate(edits, pending(note, edits, risk), Instant.now());
  }

  VersionNote pending(VersionNote note, List<ItemEdit> edits, StateChange.Level risk) {
    return stamp(note, edits, risk)
        .with(Field.APPROVAL, "awaits review")
        .with(Field.ACTIVATION, "once a person accepts it");
  }

  /** Stores checked edits to main as a candidate. */
  Version nominate(List<ItemEdit> edits, VersionNote pending, Instant time) throws IOException {
    String id = store.commit(main(), edits, pending, time);
    store.set(CANDIDATES + id, id);
    return store.version(id);
  }

  /** Writes an accepted version. No ref moves. */
  String commit(@Nullable String parent, List<ItemEdit> edits, VersionNote note)
      throws IOException {
    return signer.signedIfPossible(store, store.commit(parent, edits, note));
  }

  /**
   * Makes an approved change to main and to the active version. If main is ahead, the active
   * version gets a commit of its own with the same change, so that nothing held back with
   * --no-activate comes into use.
   */
  Version commitAndActivate(Rewrite rewrite, VersionNote note) throws IOException {
    String main = main();
    String active = active();
    VersionNote live = note.with(Field.ACTIVATION, "at once, for new conversations");
    String accepted = commit(main, checked(main, rewrite), live);
    String inForce =
        Objects.equals(main, active)
            ? accepted
            : commit(active, checked(active, rewrite), live.with(Field.WAS, accepted));
    store.project(inForce);
    store.move(StateStore.MAIN, main, accepted);
    store.activate(inForce);
    return store.version(accepted);
  }

  /** The edits to make to a version. */
  interface Rewrite {
    List<ItemEdit> of(@Nullable String commit) throws IOException;
  }

  private List<ItemEdit> checked(@Nullable String commit, Rewrite rewrite) throws IOException {
    List<ItemEdit> edits = rewrite.of(commit);
    assess(commit, edits);
    return edits;
  }

  /** Oldest first. */
  List<Version> candidates() throws IOException {
    List<Version> found = new ArrayList<>();
    for (String id : store.refs(CANDIDATES).values()) {
      found.add(store.version(id));
    }
    return found.stream()
        .filter(version -> scopes.containsAll(scopesOf(version)))
        .sorted(Comparator.comparing(Version::time))
        .toList();
  }

  void withdraw(Version candidate) throws IOException {
    // A purge changes a candidate's id, but not the name of its ref.
    for (Map.Entry<String, String> ref : store.refs(CANDIDATES).entrySet()) {
      if (ref.getValue().equals(candidate.id())) {
        store.move(ref.getKey(), ref.getValue(), null);
      }
    }
  }

  /** The newest versions, from a commit back, that pass a test. */
  List<Version> history(@Nullable String from, Predicate<Version> wanted, int most)
      throws IOException {
    List<Version> found = new ArrayList<>();
    for (String id = from; id != null && found.size() < most; ) {
      Version version = store.version(id);
      if (wanted.test(version)) {
        found.add(version);
      }
      id = version.parent();
    }
    return found;
  }

  boolean concerns(Version version) {
    return scopesOf(version).stream().anyMatch(scopes::contains);
  }

  private static List<String> scopesOf(Version version) {
    return List.of(version.note().get(Field.SCOPE).split(" ", -1));
  }

  Optional<Version> candidate(String id) throws IOException {
    return one(
        id, candidates().stream().filter(version -> version.id().startsWith(prefix(id))).toList());
  }

  /** An accepted version, by its id or the one that it had as a candidate. */
  Version accepted(String id) throws IOException {
    String start = prefix(id);
    Predicate<Version> named =
        v -> v.id().startsWith(start) || v.note().get(Field.WAS).startsWith(start);
    List<Version> found = history(main(), named, 2);
    return one(id, found.isEmpty() ? history(active(), named, 2) : found)
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NOT_FOUND,
                    "No accepted version has the id " + id + ".",
                    "`git-agent state log` lists the versions, and `git-agent state show` the candidates."));
  }

  private static String prefix(String id) {
    if (!id.matches("\\p{XDigit}{4,40}")) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          id + " is not an id.",
          "Give at least four characters of one from `git-agent state show` or `git-agent state log`.");
    }
    return id.toLowerCase(Locale.ROOT);
  }

  private static Optional<Version> one(String id, List<Version> found) {
    if (found.size() > 1) {
      throw new Failure(
          ErrorCode.AMBIGUOUS, "More than one id starts with " + id + ".", "Give more of it.");
    }
    return found.stream().findFirst();
  }

  /** A version with its diff, grouped by kind. */
  StateChange describe(Version version, boolean candidate) throws IOException {
    return describe(
        version,
        edits(version),
        candidate
            ? StateChange.Status.CANDIDATE
            : isInForce(version) ? StateChange.Status.ACTIVE : StateChange.Status.ACCEPTED);
  }

  static StateChange describe(Version version, List<ItemEdit> edits, StateChange.Status status)
      throws IOException {
    Map<ItemKind, List<StateChange.File>> files = new TreeMap<>();
    for (ItemEdit edit : edits) {
      ItemKind kind = edit.item().kind();
      String action =
          edit.before() == null ? "added" : edit.after() == null ? "removed" : "changed";
      String diff = TextDiffs.diff(edit, kind != ItemKind.MEMORY && kind != ItemKind.SKILL);
      files
          .computeIfAbsent(kind, k -> new ArrayList<>())
          .add(new StateChange.File(edit.path(), scopeName(edit.scope()), action, diff));
    }
    VersionNote note = version.note();
    return new StateChange(
        version.id(),
        status,
        version.time(),
        note.get(Field.ACTOR),
        note.get(Field.REASON),
        note.get(Field.EVIDENCE),
        note.get(Field.CONFIDENCE),
        scopesOf(version).stream()
            .map(ProjectTransaction::scopeName)
            .collect(Collectors.joining(" and ")),
        Arrays.stream(StateChange.Level.values())
            .filter(level -> level.id().equals(note.get(Field.RISK)))
            .findFirst()
            .orElse(StateChange.Level.HIGH),
        parts(note.get(Field.CHECKS)),
        note.get(Field.APPROVAL),
        note.get(Field.ACTIVATION),
        parts(note.get(Field.CONFLICTS)),
        note.get(Field.MACHINE),
        note.get(Field.SIGNATURE),
        files.entrySet().stream()
            .map(group -> new StateChange.Group(group.getKey(), group.getValue()))
            .toList());
  }

  /** Whether it is the last change to this project's view that the active version has. */
  boolean isInForce(Version version) throws IOException {
    return history(active(), this::concerns, 1).stream()
        .anyMatch(
            last ->
                last.id().equals(version.id()) || last.note().get(Field.WAS).equals(version.id()));
  }

  private static String scopeName(String scope) {
    return scope.equals(StateHome.USER) ? "user" : "project";
  }

  private static List<String> parts(String list) {
    return list.isEmpty() ? List.of() : List.of(list.split(", ", -1));
  }
}
