/**
 * Checks schedules by listing every instance at small sizes. It starts from the same accesses as the schedulers, and uses none
 * of their code and none of the dependences that they were given.
 */
package ropewalk.audit;
