package gitagent.contract;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes a field of an arguments record, which is optional if it is nullable. A field is a
 * String, Integer, Boolean, map of strings, or list of strings or of such records. A plain boolean
 * is false if left out. An unlisted field may also be one such record.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Arg {
  /** How a string, or each string of a list, is checked before the tool sees it. */
  enum Kind {
    /** Anything without a NUL. */
    TEXT,
    /** A commit message, of which the tool gets what commit.cleanup leaves. */
    MESSAGE,
    /** The name of a branch, tag or remote: never something that git would read as an option. */
    REF,
    /** As REF, for a revision. If a branch and a tag share its name, the caller is asked which. */
    COMMIT,
    /** As COMMIT, where such a name means the branch and a warning says so. */
    BRANCH_FIRST,
    /** Inside the work tree. The tool gets it relative to the root, which itself is ".". */
    PATH
  }

  /** Help for people and models; empty where the name says it all. */
  String value() default "";

  Kind kind() default Kind.TEXT;

  String[] oneOf() default {};

  /** Whether it is only for our own commands, and so is left out of the tool's schema. */
  boolean unlisted() default false;
}
