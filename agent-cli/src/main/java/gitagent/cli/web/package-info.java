/** The web page. */
@NullMarked
package gitagent.cli.web;

import org.jspecify.annotations.NullMarked;
