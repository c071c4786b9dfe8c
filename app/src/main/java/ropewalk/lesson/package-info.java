/** Guided lessons: Markdown files whose figures and answers the analysis computes. Nothing here runs a program. */
package ropewalk.lesson;
