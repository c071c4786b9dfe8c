/* Answers questions with isl. Each input line holds an operation, two operands and Ropewalk's result, separated by
   tabs. Each output line holds 1 if isl's result is the same, or else 0, and then isl's result. */
#include <isl/map.h>
#include <isl/set.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static isl_ctx *context;

static isl_set *set(const char *text) { return isl_set_read_from_str(context, text); }

static isl_map *map(const char *text) { return isl_map_read_from_str(context, text); }

static isl_set *set_result(const char *operation, const char *a, const char *b) {
    if (!strcmp(operation, "read")) return set(a);
    if (!strcmp(operation, "union")) return isl_set_union(set(a), set(b));
    if (!strcmp(operation, "intersect")) return isl_set_intersect(set(a), set(b));
    if (!strcmp(operation, "subtract")) return isl_set_subtract(set(a), set(b));
    if (!strcmp(operation, "complement")) return isl_set_complement(set(a));
    if (!strcmp(operation, "minimum")) return isl_set_lexmin(set(a));
    if (!strcmp(operation, "domain")) return isl_map_domain(map(a));
    if (!strcmp(operation, "range")) return isl_map_range(map(a));
    if (!strcmp(operation, "distances")) return isl_map_deltas(map(a));
    if (!strcmp(operation, "apply")) return isl_set_apply(set(b), map(a));
    return NULL;
}

static isl_map *map_result(const char *operation, const char *a, const char *b) {
    if (!strcmp(operation, "inverse")) return isl_map_reverse(map(a));
    if (!strcmp(operation, "andThen")) return isl_map_apply_range(map(a), map(b));
    if (!strcmp(operation, "first")) return isl_map_lexmin(map(a));
    if (!strcmp(operation, "last")) return isl_map_lexmax(map(a));
    return NULL;
}

/* An exact closure must lie within isl's, and isl's, if it is exact, within ours. Ours is marked in the second operand. */
static void compare_closures(const char *steps, const char *mark, const char *ours) {
    isl_bool exact;
    isl_map *theirs = isl_map_transitive_closure(map(steps), &exact);
    int agree = (strcmp(mark, "exact") || isl_map_is_subset(map(ours), theirs) == isl_bool_true)
                && (exact != isl_bool_true || isl_map_is_subset(theirs, map(ours)) == isl_bool_true);
    printf("%d\t%s\n", agree, exact == isl_bool_true ? "exact" : "approximate");
}

static void answer(const char *operation, const char *a, const char *b, const char *ours) {
    if (!strcmp(operation, "isEmpty")) {
        const char *empty = isl_set_is_empty(set(a)) == isl_bool_true ? "true" : "false";
        printf("%d\t%s\n", !strcmp(empty, ours), empty);
        return;
    }
    if (!strcmp(operation, "closure")) {
        compare_closures(a, b, ours);
        return;
    }
    isl_set *points = set_result(operation, a, b);
    isl_map *pairs = map_result(operation, a, b);
    if (points) {
        char *text = isl_set_to_str(points);
        printf("%d\t%s\n", isl_set_is_equal(points, set(ours)) == isl_bool_true, text);
    } else if (pairs) {
        char *text = isl_map_to_str(pairs);
        printf("%d\t%s\n", isl_map_is_equal(pairs, map(ours)) == isl_bool_true, text);
    } else {
        printf("0\tisl failed\n");
    }
}

/* The process is short-lived, so nothing is freed. */
int main(void) {
    context = isl_ctx_alloc();
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) > 0) {
        const char *fields[4];
        for (int i = 0; i < 4; i++) fields[i] = strtok(i == 0 ? line : NULL, "\t\r\n");
        answer(fields[0], fields[1], fields[2], fields[3]);
        fflush(stdout);
    }
    return 0;
}
