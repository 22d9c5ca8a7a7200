/** Parks uncommitted work around an operation, and brings it back as it was. */
@NullMarked
package gitagent.parking;

import org.jspecify.annotations.NullMarked;
