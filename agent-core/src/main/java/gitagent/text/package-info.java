/** The text formats that every layer shares: JSON, packaged prompts and counted phrases. */
@NullMarked
package gitagent.text;

import org.jspecify.annotations.NullMarked;
