/** One request in words, then exit. */
@NullMarked
package gitagent.cli.oneshot;

import org.jspecify.annotations.NullMarked;
