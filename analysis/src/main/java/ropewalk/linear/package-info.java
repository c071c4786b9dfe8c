/** Exact linear algebra on small rational matrices. */
package ropewalk.linear;
