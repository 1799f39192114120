/** Results as files: the HTML report for people, and JUnit XML for CI systems. */
@NullMarked
package dev.propolis.cli.report;

import org.jspecify.annotations.NullMarked;
