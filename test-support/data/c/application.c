/* Calls the library of heat.sis on each half of its world, and checks it against plain loops. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "heat.h"

#define N 10
#define STEPS 3
#define CHECK(condition) ((condition) ? (void) 0 : fail(#condition))
#define EACH(block) \
    for (int64_t i = block.first[0], k = 0; i <= block.last[0]; i++) \
        for (int64_t j = block.first[1]; j <= block.last[1]; j++, k++)

static void fail(const char *condition) {
    fprintf(stderr, "not so: %s (%s)\n", condition, heat_failure());
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static double relax(double whole[N + 2][N + 2]) {
    double old[N + 2][N + 2], greatest = 0;
    memcpy(old, whole, sizeof old);
    for (int i = 1; i <= N; i++) {
        for (int j = 1; j <= N; j++) {
            whole[i][j] = (old[i - 1][j] + old[i + 1][j] + old[i][j - 1] + old[i][j + 1]) / 4;
            greatest = whole[i][j] > greatest ? whole[i][j] : greatest;
        }
    }
    return greatest;
}

int main(int argc, char **argv) {
    int rank, checked = 0, total, own_message = 0, arrived;
    MPI_Comm half;
    MPI_Request listening;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
    /* This would take any message that the library sent on the application's communicator. */
    MPI_Irecv(&own_message, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, half, &listening);

    double whole[N + 2][N + 2], greatest;
    for (int k = 0; k < (N + 2) * (N + 2); k++) {
        whole[k / (N + 2)][k % (N + 2)] = (k * k + rank % 2) % 17;
    }
    heat_double_2d u = {.low = {0, 0}, .high = {N + 1, N + 1}}, v;
    heat_int_1d divisor = {.low = {1}, .high = {1}, .elements = (int32_t[]){4}};
    CHECK(heat_blocks(half, N, &u, &divisor) == 0);
    u.elements = malloc(sizeof whole);
    EACH(u) {
        u.elements[k] = whole[i][j];
    }
    for (int step = 0; step < STEPS; step++) {
        CHECK(heat_run(half, N, &u, &divisor, &v, &greatest) == 0);
        CHECK(greatest == relax(whole) && v.low[1] == 0 && v.high[0] == N + 1);
        EACH(v) {
            CHECK(v.elements[k] == whole[i][j]);
            checked++;
        }
        free(u.elements);
        u = v;
    }
    MPI_Reduce(&checked, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) {
        printf("checked 2 x %d x %d elements\n", STEPS, total / 2 / STEPS);
    }

    /* A wrong block, then a fault in the program. Every rank hears of each, and can go on. */
    u.first[0] += rank < 2;
    CHECK(heat_run(half, N, &u, &divisor, &v, &greatest) == 1 && v.elements == NULL);
    if (rank == 0) {
        printf("%.38s\n", heat_failure());
    }
    divisor.low[0] = divisor.high[0] = 2;
    CHECK(heat_blocks(half, N, &u, &divisor) == 0);
    CHECK(heat_run(half, N, &u, &divisor, &v, &greatest) == 1 && strstr(heat_failure(), "subscript 1"));
    if (rank == 0) {
        printf("%s\n", heat_failure());
    }

    MPI_Test(&listening, &arrived, MPI_STATUS_IGNORE);
    CHECK(!arrived);
    MPI_Send(&(int){42}, 1, MPI_INT, rank / 2, 0, half);
    MPI_Wait(&listening, MPI_STATUS_IGNORE);
    CHECK(own_message == 42);
    free(u.elements);
    MPI_Comm_free(&half);
    MPI_Finalize();
    return 0;
}
