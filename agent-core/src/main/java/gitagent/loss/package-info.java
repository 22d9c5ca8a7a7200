/** What a step would drop, in words for the preview and with keys that name the content. */
@NullMarked
package gitagent.loss;

import org.jspecify.annotations.NullMarked;
