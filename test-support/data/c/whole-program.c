/* A program as people write one: most of it is not numerical. */
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <mpi.h>

typedef struct node { struct node *next; unsigned flag : 1; union { int i; float f; } as; } node, *list;
typedef int (*order)(const void *, const void *);
typedef double quad __attribute__((vector_size(32)));
static const char *names[] = {"first", "second"};
extern void report(const char *format, ...) __attribute__((format(printf, 1, 2)));

void spread(MPI_Datatype, double *, MPI_Comm);

static int total(int count, ...) {
    va_list rest;
    va_start(rest, count);
    int sum = 0;
    while (count--) sum += va_arg(rest, int);
    va_end(rest);
    return sum;
}

static void relax(size_t n, double **grid, double *__restrict out, const double (*in)[n]) {
    for (size_t i = 1; i < n - 1; i++)
        out[i] = grid[i][i] + in[i][0];
}

int main(int argc, char **argv) {
    MPI_Status status;
    gsl_matrix *matrix = (gsl_matrix *) 0;
    struct timeval started;
    int n, kept = 3;
    if (argc < 2 || sscanf(argv[1], "%d", &n) != 1) {
        fprintf(stderr, "usage: %s " "size\n", argv[0]);
        exit(EXIT_FAILURE);
    }
    double *a = malloc(n * sizeof *a), own[4] = {0}, lent[4];
    assert(a != NULL);
    node first = {.next = &(node){0}, .as.i = 2};
    for (list at = &first; at; at = at->next) {
        if (at->flag) break;
        for (int i = 0; i < n; i++)
            a[i] = i * 0.5 + own[kept];
    }
    double *alias = lent;
    __asm__ volatile("" ::: "memory");
    printf("%s %g %d %d\n", names[0], own[0], total(2, 3, 4), MPI_COMM_WORLD);
    free(a);
    return ({ int code = 0; code; });
}
