/** Turns previews, results and replies into text that is safe to show in a terminal. */
@NullMarked
package gitagent.cli.render;

import org.jspecify.annotations.NullMarked;
