/**
 * Presburger sets and relations over the integers, with parameters and existential variables. Every answer is exact.
 *
 * <p>Arithmetic is on checked 64-bit integers and every search has a budget: an operation that overflows or runs out
 * throws {@link ropewalk.sets.BudgetExceeded}, and one whose thread is interrupted throws {@link
 * java.util.concurrent.CancellationException}. All public types are immutable. Nothing here depends on the rest of
 * Ropewalk.
 */
package ropewalk.sets;
