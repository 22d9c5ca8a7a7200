package gitagent.doctor;

import gitagent.error.Failure;

/**
 * The result of one check.
 *
 * @param fix what to do about it; empty if nothing
 */
public record Diagnosis(String name, Verdict status, String detail, String fix) {
  public enum Verdict {
    OK,
    /** Something works less well than it could. */
    WARNING,
    FAILED
  }

  static Diagnosis ok(String name, String detail) {
    return new Diagnosis(name, Verdict.OK, detail, "");
  }

  static Diagnosis warning(String name, String detail, String fix) {
    return new Diagnosis(name, Verdict.WARNING, detail, fix);
  }

  static Diagnosis failed(String name, String detail, String fix) {
    return new Diagnosis(name, Verdict.FAILED, detail, fix);
  }

  static Diagnosis failed(String name, Failure failure) {
    return failed(name, failure.getMessage(), failure.hint());
  }
}
