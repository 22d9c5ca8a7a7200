/** Whether two repositories are the same answer to a request. Cases and the evaluation share it. */
@NullMarked
package gitagent.cases.grade;

import org.jspecify.annotations.NullMarked;
