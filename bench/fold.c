/* Times Nussinov's kernel on a seeded sequence, and prints its seconds and a checksum of the whole table. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { N = 2500 };

void kernel(int n, int base[n], int S[n][n]);

static int base[N], table[N][N];

int main(void) {
    unsigned state = 1;
    for (int i = 0; i < N; i++) {
        state = state * 1664525u + 1013904223u;
        base[i] = state >> 30;
        for (int j = 0; j < N; j++) {
            ((volatile int *) table[i])[j] = 0;
        }
    }
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    kernel(N, base, table);
    clock_gettime(CLOCK_MONOTONIC, &end);
    unsigned long checksum = 0;
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < N; j++) {
            checksum = checksum * 31 + table[i][j];
        }
    }
    printf("%f %lu\n", (end.tv_sec - start.tv_sec) + 1e-9 * (end.tv_nsec - start.tv_nsec), checksum);
    return 0;
}
