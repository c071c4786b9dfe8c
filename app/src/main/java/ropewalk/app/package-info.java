/** The entry point, which joins the command line to the workbench. */
package ropewalk.app;
