/** The loop IR: structured, typed statements that serve every source language and, once lowered, every target. */
package ropewalk.ir;
