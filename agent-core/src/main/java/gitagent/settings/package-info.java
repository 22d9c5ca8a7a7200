/** Settings, from flags, the environment, a {@code .env} file and git config, in that order. */
@NullMarked
package gitagent.settings;

import org.jspecify.annotations.NullMarked;
