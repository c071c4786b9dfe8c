/** The reference interpreter: what a program means, sharing nothing with the code generator. */
package ropewalk.interpret;
