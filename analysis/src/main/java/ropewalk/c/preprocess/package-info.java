/** Runs the JCPP preprocessor over tokens that remember where they were written. */
package ropewalk.c.preprocess;
