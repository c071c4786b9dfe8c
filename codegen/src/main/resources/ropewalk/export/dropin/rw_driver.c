/* Runs one kernel: reads its arguments from the first file, and writes its results and its seconds to the second. */
#define _POSIX_C_SOURCE 200809L
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void rw_drive(void);

enum { MOST_INPUTS = 1024, HIGHEST_RANK = 16, ALIGNMENT = 64 };

static struct {
    int64_t bytes, rank, extents[HIGHEST_RANK];
    char *data;
} inputs[MOST_INPUTS];

static FILE *results;
static double seconds;

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "error: cannot %s\n", what);
        exit(1);
    }
}

/* Aligned by hand, since Windows has no posix_memalign. It is never freed. */
static void *allocate(size_t bytes) {
    char *memory = malloc(bytes + ALIGNMENT);
    require(memory != NULL, "allocate the kernel's arrays");
    return memory + -(uintptr_t) memory % ALIGNMENT;
}

void *rw_input(int k) {
    return inputs[k].data;
}

int rw_extent(int k, int dimension) {
    return (int) inputs[k].extents[dimension];
}

void rw_copy_input(int k, void *global) {
    memcpy(global, inputs[k].data, inputs[k].bytes);
}

static void *rows(char *data, int64_t bytes, const int64_t *extents, int64_t rank) {
    if (rank == 1) {
        return data;
    }
    void **pointers = allocate(extents[0] * sizeof(void *));
    for (int64_t row = 0; row < extents[0]; row++) {
        pointers[row] = rows(data + row * (bytes / extents[0]), bytes / extents[0], extents + 1, rank - 1);
    }
    return pointers;
}

/* The same array, as pointers to its rows. */
void *rw_input_rows(int k) {
    return rows(inputs[k].data, inputs[k].bytes, inputs[k].extents, inputs[k].rank);
}

void rw_give(const void *result, long long bytes) {
    require(fwrite(result, 1, bytes, results) == (size_t) bytes, "write the results");
}

void rw_give_input(int k) {
    rw_give(inputs[k].data, inputs[k].bytes);
}

/* Called before the kernel and after it. */
void rw_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    seconds = now.tv_sec + now.tv_nsec * 1e-9 - seconds;
}

/* Beside a main program that the linker will not drop, this runs first, and never lets it start. */
#ifdef RW_BEFORE_MAIN
__attribute__((constructor)) static void before_main(int argc, char **argv)
#else
int main(int argc, char **argv)
#endif
{
    FILE *arguments = argc == 3 ? fopen(argv[1], "rb") : NULL;
    require(arguments && (results = fopen(argv[2], "wb")), "open the kernel's files");
    for (int k = 0; k < MOST_INPUTS && fread(&inputs[k].bytes, sizeof(int64_t), 1, arguments) == 1; k++) {
        require(fread(&inputs[k].rank, sizeof(int64_t), 1, arguments) == 1 && inputs[k].rank <= HIGHEST_RANK &&
                    fread(inputs[k].extents, sizeof(int64_t), inputs[k].rank, arguments) == (size_t) inputs[k].rank &&
                    fread(inputs[k].data = allocate(inputs[k].bytes), 1, inputs[k].bytes, arguments) ==
                        (size_t) inputs[k].bytes,
                "read the arguments");
    }
    rw_drive();
    rw_give(&seconds, sizeof seconds);
    require(fclose(results) == 0, "write the results");
    exit(0);
}
