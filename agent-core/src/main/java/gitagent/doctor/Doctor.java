package gitagent.doctor;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.InstalledGit;
import gitagent.git.Repo;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.llm.Endpoint;
import gitagent.llm.RemoteModel;
import gitagent.settings.Settings;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the checks in turn. It changes nothing, and needs no repository. */
public final class Doctor {

  private final Environment environment;
  private final Consumer<Diagnosis> report;

  /** Each diagnosis is reported at once, since the model may take minutes. */
  public Doctor(Environment environment, Consumer<Diagnosis> report) {
    this.environment = environment;
    this.report = report;
  }

  /** Gives the exit code: 2 for wrong settings, 1 if anything else failed. */
  public int examine(Settings.Flags flags, Cancellation cancellation) {
    if (!Files.isDirectory(environment.directory())) {
      throw new Failure(
          ErrorCode.NOT_A_REPOSITORY,
          environment.directory() + " is not a directory.",
          "Correct -C, or leave it out.");
    }
    report.accept(Diagnosis.ok("java", "Java " + Runtime.version()));
    Diagnosis git = git();
    report.accept(git);
    if (git.status() == Diagnosis.Verdict.FAILED) {
      return 1;
    }
    Repo repo = repository();
    report.accept(identity());
    if (repo != null) {
      ProtectionCheck.of(repo).forEach(report);
    }
    List<Diagnosis> model;
    try {
      Settings settings = Settings.load(flags, environment, repo);
      settings.warnings().stream()
          .filter(warning -> !settings.modelLine().contains(warning))
          .forEach(warning -> report.accept(Diagnosis.warning("settings", warning, "")));
      if (settings.isHalfSet()) {
        throw new Failure(
            ErrorCode.INVALID_SETTINGS,
            settings.modelLine(),
            "Set what is missing, or remove the rest.");
      } else if (settings.model() == null) {
        report.accept(
            flags.offline()
                ? Diagnosis.ok("model", settings.modelLine())
                : Diagnosis.warning("model", settings.modelLine(), ""));
        return 0;
      }
      if (settings.model() instanceof RemoteModel remote) {
        remote.prepare();
        Endpoint.Key key = remote.endpoint().key();
        String sent = key == null ? ", with no key" : ", with the key from " + key.origin();
        report.accept(Diagnosis.ok("settings", settings.modelLine() + sent));
      }
      model = new ModelProbe(settings.model()).run(cancellation);
    } catch (Failure failure) {
      cancellation.check();
      boolean wrong = failure.code() == ErrorCode.INVALID_SETTINGS;
      report.accept(Diagnosis.failed(wrong ? "settings" : "model", failure));
      return failure.code().exit();
    }
    model.forEach(report);
    return model.stream().anyMatch(found -> found.status() == Diagnosis.Verdict.FAILED) ? 1 : 0;
  }

  private Diagnosis git() {
    try {
      String version = new InstalledGit(environment).version();
      InstalledGit.requireNewEnough(version);
      return version.isEmpty()
          ? Diagnosis.failed("git", "git did not tell its version.", "Run `git version`.")
          : Diagnosis.ok("git", version);
    } catch (Failure failure) {
      return Diagnosis.failed("git", failure);
    }
  }

  private @Nullable Repo repository() {
    try {
      Repo repo = Repo.open(environment);
      report.accept(Diagnosis.ok("repository", repo.root().toString()));
      return repo;
    } catch (Failure failure) {
      report.accept(Diagnosis.warning("repository", failure.getMessage(), failure.hint()));
      return null;
    }
  }

  private Diagnosis identity() {
    InstalledGit git = new InstalledGit(environment);
    String fix = "Run `git config --global user.name NAME`, and the same for user.email.";
    String identity = git.identity().orElse(null);
    if (identity == null) {
      return Diagnosis.warning("identity", "Git does not know who you are, so commits fail.", fix);
    }
    Map<String, String> config = git.config();
    boolean chosen =
        Stream.of("user.email", "author.email").anyMatch(config::containsKey)
            || Stream.of("GIT_AUTHOR_EMAIL", "EMAIL").anyMatch(v -> environment.get(v).isPresent());
    return chosen
        ? Diagnosis.ok("identity", identity)
        : Diagnosis.warning("identity", "Git only guesses that you are " + identity + ".", fix);
  }
}
