/** The reference interpreter for SISAL. It runs IF1 as the front end made it, and shares no later stage with the generator. */
package ropewalk.interpret;
