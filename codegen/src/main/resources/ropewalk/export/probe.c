/* Measures messages between the first and the last rank, and rank 0's arithmetic. It mirrors Probe.java. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { LONG_MESSAGE = 1 << 20, ROW = 2000, SWEEPS = 200, OPERATIONS = 8 };
static const double SECONDS_EACH = 0.5;

static char message[LONG_MESSAGE];
/* These are not static, so that the compiler cannot drop the work. */
double a[ROW + 2], b[ROW + 2];

/* Half of the quickest round trip. A message's first byte says whether another follows. */
static double one_way(int rank, int last, int bytes)
{
    double best = 1e9, start = MPI_Wtime();
    for (int trip = 0; rank == 0 || rank == last; trip++) {
        if (rank == 0) {
            double before = MPI_Wtime();
            message[0] = trip < 5 || before - start < SECONDS_EACH;
            MPI_Send(message, bytes, MPI_BYTE, last, 0, MPI_COMM_WORLD);
            MPI_Recv(message, bytes, MPI_BYTE, last, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            double taken = MPI_Wtime() - before;
            best = taken < best ? taken : best;
        } else {
            MPI_Recv(message, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            MPI_Send(message, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
        }
        if (!message[0])
            break;
    }
    return best / 2;
}

/* Three loads, four sums and products, and a store. */
static void relax(const double *restrict from, double *restrict to)
{
    for (int i = 1; i <= ROW; i++)
        to[i] = (from[i - 1] + from[i] + from[i + 1]) * 0.25 + 1;
}

static double per_operation(void)
{
    double best = 1e9, start = MPI_Wtime();
    for (int round = 0; round < 50 || MPI_Wtime() - start < SECONDS_EACH; round++) {
        double before = MPI_Wtime();
        for (int sweep = 0; sweep < SWEEPS / 2; sweep++) {
            relax(a, b);
            relax(b, a);
        }
        double taken = MPI_Wtime() - before;
        best = taken < best ? taken : best;
    }
    return best / SWEEPS / ROW / OPERATIONS;
}

static FILE *create(char **words, const char *option)
{
    while (*words && strcmp(*words, option) != 0)
        words++;
    FILE *file = *words && words[1] ? fopen(words[1], "w") : NULL;
    if (!file) {
        fprintf(stderr, "error: cannot write the file of %s\n", option);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    return file;
}

int main(int count, char **words)
{
    int rank, size;
    MPI_Init(&count, &words);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size < 2) {
        fprintf(stderr, "error: the ranks did not form one world: does the launcher belong to the compiler's MPI?\n");
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    double latency = one_way(rank, size - 1, 1);
    double per_byte = one_way(rank, size - 1, LONG_MESSAGE) / LONG_MESSAGE;
    if (rank == 0) {
        FILE *output = create(words, "--output"), *record = create(words, "--record");
        fprintf(output, "%g %g %g\n", latency, per_byte, per_operation());
        for (int each = 0; each < size; each++)
            fputs("rank: 0\n", record);
        fclose(output);
        fclose(record);
    }
    MPI_Finalize();
    return 0;
}
