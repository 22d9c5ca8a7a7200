/** What goes wrong, as a code, a cause and a next step. Front ends turn it into text. */
@NullMarked
package gitagent.error;

import org.jspecify.annotations.NullMarked;
