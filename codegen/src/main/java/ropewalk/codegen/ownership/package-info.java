/**
 * Counts the owners of arrays, records and unions, so that a value with one owner is updated in place and a dead one is
 * reused. A variable either <em>owns</em> its value, holding one count for exactly as long as it is live, or
 * <em>borrows</em> it from a variable that outlives it. An operation either borrows an operand or <em>takes</em> a count
 * of it. A <em>projection</em> is a part of a value, such as a row or a field, reached without making anything.
 */
package ropewalk.codegen.ownership;
