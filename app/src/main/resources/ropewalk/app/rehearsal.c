#include <math.h>
#include <stdio.h>
#define N 12
#define LEAST(x, y) ((x) < (y) ? (x) : (y))

static double grid[N][N], next[N][N];

/* A stencil in a time loop, a sum of products and a scalar. */
void relax(int n, int steps, double a[n][n], double b[n][n], double *sums) {
    int t, i, j;
    for (t = 0; t < steps; t++) {
        for (i = 1; i < n - 1; i++)
            for (j = 1; j < n - 1; ++j)
                b[i][j] = 0.25 * (a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1]);
        for (i = 1; i < n - 1; i++)
            for (j = 1; j < n - 1; j += 1)
                a[i][j] = b[i][j] > 0 ? sqrt(b[i][j]) : -b[i][j];
    }
    for (int row = 0; row < n; row++) {
        double sum = 0;
        for (int k = 0; k < n; k++)
            if (k != row && k > 0)
                sum += a[row][k] * b[k][row];
        sums[row] = sum;
    }
}

/* An elimination in wavefronts of tiles, with a macro and a reduction. */
void shorten(int n, int d[n][n]) {
    for (int i = n - 1; i >= 0; i--)
        for (int j = i + 1; j < n; j++)
            for (int k = i + 1; k < j; k++)
                d[i][j] = LEAST(d[i][j], d[i][k] + d[k][j]);
}

int main(void) {
    double sums[N];
    static int distances[N][N];
    int tries = 2;
    shorten(N, distances);
    while (tries--)
        relax(N, 2, grid, next, sums);
    printf("%f\n", (double) sums[1]);
    return 0;
}
