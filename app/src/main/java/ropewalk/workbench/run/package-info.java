/** The dialogs for exports, clusters and their jobs. */
package ropewalk.workbench.run;
