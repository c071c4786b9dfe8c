package ropewalk.codegen.dropin;

/** A definition that goes at the top of the user's file if a region needs it. None needs a header. */
public enum Helper {
    GRAIN("RW_GRAIN", """
            #ifndef RW_GRAIN
            #define RW_GRAIN 20000 // a loop with fewer statements to run is not worth a fork
            #endif
            """),
    CLONED("RW_CLONED", """
            // Adds an AVX2 version of a function, for machines that have it. It fuses nothing, so it rounds alike.
            #if __GNUC__ + 0 >= 10 && defined(__x86_64__) && defined(__gnu_linux__) && defined(__OPTIMIZE__) \\
                && !defined(__AVX2__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
            #define RW_CLONED __attribute__((target_clones("avx2", "default")))
            #else
            #define RW_CLONED
            #endif
            """),
    MIN("rw_min", "static inline long rw_min(long rw_a, long rw_b) { return rw_a < rw_b ? rw_a : rw_b; }"),
    MAX("rw_max", "static inline long rw_max(long rw_a, long rw_b) { return rw_a > rw_b ? rw_a : rw_b; }"),
    FLOOR("rw_floor", "static inline long rw_floor(long rw_a, long rw_b) { return rw_a / rw_b - (rw_a % rw_b < 0); }"),
    APART("rw_apart", """
            // Whether each of the first few stretches of memory, given by start and end, shares no byte with a later one.
            static inline int rw_apart(int rw_few, int rw_all, const void *rw_ends[]) {
                for (int rw_a = 0; rw_a < 2 * rw_few; rw_a += 2)
                    for (int rw_b = rw_a + 2; rw_b < 2 * rw_all; rw_b += 2)
                        if ((__UINTPTR_TYPE__) rw_ends[rw_a] < (__UINTPTR_TYPE__) rw_ends[rw_b + 1]
                            && (__UINTPTR_TYPE__) rw_ends[rw_b] < (__UINTPTR_TYPE__) rw_ends[rw_a + 1])
                            return 0;
                return 1;
            }
            """),
    ROWS_APART("rw_rows_apart", """
            // Whether the rows in the first few tables of pointers share no byte with each other or with any later row.
            struct rw_rows_apart { const void *rw_table; long rw_first, rw_last, rw_low, rw_high, rw_size; };
            static inline int rw_rows_apart(int rw_few, int rw_all, const struct rw_rows_apart rw_tables[]) {
                struct { __UINTPTR_TYPE__ rw_start, rw_end; int rw_written; } *rw_rows, rw_row;
                long rw_count = 0;
                for (const struct rw_rows_apart *rw_t = rw_tables; rw_t < rw_tables + rw_all; rw_t++)
                    rw_count += rw_t->rw_last - rw_t->rw_first + 1;
                if (!(rw_rows = __builtin_malloc((rw_count + 1) * sizeof rw_row))) return 0;
                rw_count = 0;
                for (const struct rw_rows_apart *rw_t = rw_tables; rw_t < rw_tables + rw_all; rw_t++)
                    for (long rw_r = rw_t->rw_first; rw_r <= rw_t->rw_last; rw_r++) {
                        const void *rw_at;
                        __builtin_memcpy(&rw_at, (const void *const *) rw_t->rw_table + rw_r, sizeof rw_at);
                        rw_row.rw_start = (__UINTPTR_TYPE__) rw_at + rw_t->rw_low * rw_t->rw_size;
                        rw_row.rw_end = (__UINTPTR_TYPE__) rw_at + (rw_t->rw_high + 1) * rw_t->rw_size;
                        rw_row.rw_written = rw_t < rw_tables + rw_few;
                        rw_rows[rw_count++] = rw_row;
                    }
                for (long rw_gap = rw_count; rw_gap > 1;) { // Shell's sort, by start
                    rw_gap = (rw_gap + 2) / 3;
                    for (long rw_r = rw_gap, rw_s; rw_r < rw_count; rw_r++) {
                        rw_row = rw_rows[rw_r];
                        for (rw_s = rw_r; rw_s >= rw_gap && rw_rows[rw_s - rw_gap].rw_start > rw_row.rw_start; rw_s -= rw_gap)
                            rw_rows[rw_s] = rw_rows[rw_s - rw_gap];
                        rw_rows[rw_s] = rw_row;
                    }
                }
                __UINTPTR_TYPE__ rw_used_to = 0, rw_written_to = 0;
                long rw_r = 0;
                for (; rw_r < rw_count; rw_r++) {
                    rw_row = rw_rows[rw_r];
                    if (rw_row.rw_start < (rw_row.rw_written ? rw_used_to : rw_written_to)) break;
                    if (rw_row.rw_end > rw_used_to) rw_used_to = rw_row.rw_end;
                    if (rw_row.rw_written) rw_written_to = rw_row.rw_end;
                }
                __builtin_free(rw_rows);
                return rw_r == rw_count;
            }
            """),
    ALLOCATE("rw_allocate", """
            // Memory that starts on a cache line, so that no vector straddles two. The byte before it says how far it moved.
            static inline void *rw_allocate(long rw_count, __SIZE_TYPE__ rw_size) {
                char *rw_memory = __builtin_malloc((__SIZE_TYPE__) (rw_count > 1 ? rw_count : 1) * rw_size + 64);
                if (!rw_memory) __builtin_abort();
                char rw_moved = (char) (64 - (__UINTPTR_TYPE__) rw_memory % 64);
                rw_memory[rw_moved - 1] = rw_moved;
                return rw_memory + rw_moved;
            }
            """),
    RELEASE("rw_release", """
            static inline void rw_release(void *rw_memory) { __builtin_free((char *) rw_memory - ((char *) rw_memory)[-1]); }
            """),
    PLAIN("RW_PLAIN", """
            // Whether a macro is a signed integer that holds together as an operand.
            #define RW_PLAIN(x) (~x == ~(x) && 0 * (x) - 1 < 0)
            """),
    SPELT("RW_SPELT", """
            // Whether some text expands as it did when this file was made.
            #define RW_QUOTE(...) #__VA_ARGS__
            #define RW_SPELT(then, ...) (__builtin_strcmp(then, RW_QUOTE(__VA_ARGS__)) == 0)
            """);

    final String identifier;
    final String definition;

    Helper(String identifier, String definition) {
        this.identifier = identifier;
        this.definition = definition.strip();
    }
}
