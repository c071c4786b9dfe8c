package ropewalk.codegen.dropin;

/** A definition that goes at the top of the user's file if a region needs it. None needs a header. */
public enum Helper {
    GRAIN("RW_GRAIN", """
            #ifndef RW_GRAIN
            #define RW_GRAIN 20000 // a loop with fewer statements to run is not worth a fork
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
    ALLOCATE("rw_allocate", """
            static inline void *rw_allocate(long rw_count, __SIZE_TYPE__ rw_size) {
                void *rw_memory = __builtin_malloc((__SIZE_TYPE__) (rw_count > 1 ? rw_count : 1) * rw_size);
                if (!rw_memory) __builtin_abort();
                return rw_memory;
            }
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
