/** The analysis and the statistics of a run, as text and as JSON. */
package ropewalk.report;
