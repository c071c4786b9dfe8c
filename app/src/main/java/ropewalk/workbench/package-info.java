/** The workbench's window and the controls around its editor and stages. */
package ropewalk.workbench;
