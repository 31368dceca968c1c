/** The HTML report: one page that needs no network. Internal; it may change in any release. */
@NullMarked
package localsvm.report;

import org.jspecify.annotations.NullMarked;
