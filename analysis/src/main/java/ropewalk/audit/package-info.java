/** Checks schedules by listing every instance at small sizes. It shares no code with the schedulers or the dependence analysis. */
package ropewalk.audit;
