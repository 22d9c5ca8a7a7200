/** Recognises secrets, and takes them out of text on its way to a model, a client or a log. */
@NullMarked
package gitagent.secret;

import org.jspecify.annotations.NullMarked;
