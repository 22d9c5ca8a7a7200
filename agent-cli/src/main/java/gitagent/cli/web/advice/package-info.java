/** Turns advice that was written for a terminal into words and controls of the page. */
@NullMarked
package gitagent.cli.web.advice;

import org.jspecify.annotations.NullMarked;
