/* Loops that need more than a directive to run in parallel, in the types and names that people use. */
#include <math.h>
#include <stddef.h>
#define i_tile 5
#define min(a, b) ((a) < (b) ? (a) : (b))

void scratch_row(int n, int m, double a[n][m], double w[m + 1]) {
  int i, j;
  for (i = 0; i < n; i++) {
    for (j = 1; j <= m; j++)
      w[j] = a[i][j - 1] + w[0];
    for (j = 0; j < m; j++)
      a[i][j] = w[m - j] * w[j + 1];
  }
}

void local_row(int n, int m, double a[n][m]) {
  for (int i = 0; i < n; i++) {
    double w[m];
    for (int j = 0; j < m; j++)
      w[j] = a[i][j] + i_tile;
    for (int j = 0; j < m; j++)
      a[i][j] = w[m - 1 - j] - w[0];
  }
}

void last_values(int n, int m, double a[n], double out[2]) {
  double y1 = 0;
  int j0;
  for (j0 = 0; j0 < n; j0 += 2) {
    y1 = a[j0] * m;
    a[j0] = y1 + sqrt(fabs(y1));
  }
  out[0] = y1;
  out[1] = j0;
}

void sums(int n, int m, int a[n][m], int out[3]) {
  int most = -1;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      out[1] += a[i][j] * (i - j);
      most = a[i][j] + i > most ? a[i][j] + i : most;
    }
  out[2] = most;
}

void rounds(int steps, int n, float a[n + 2], float b[n + 2]) {
  for (int t = 0; t < steps; t++) {
    a[0] = b[n] / 3 + t;
    for (int i = 1; i <= n; i++)
      b[i] = 0.3 * (a[i - 1] + a[i + 1]) + a[0];
    for (int i = n; i >= 1; i--)
      a[i] = min(b[i], 0.5f) * b[1];
  }
}

void narrow(int n, int m, unsigned char bytes[n][m], short out[m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      bytes[i][j] = bytes[i][j] * 100 + 77;
      bytes[i][j] /= 3;
      out[j] = (short) (out[j] * 31 + (bytes[i][j] << 7));
    }
}

void hashes(size_t n, unsigned m, unsigned long h[n], unsigned g[m]) {
  for (size_t i = 0; i < n; i++)
    h[i] = ((h[i] + i - 9) * 6364136223846793005UL >> 7) % 1000003;
  for (unsigned i = 1; i < m; i++)
    g[i] = (g[i] - 5) / 7 + i * 4000000000u;
}

static double norm(int m, const double row[m]) {
  double sum = 1;
  int j = 0;
  while (j < m && row[j] < 0.9) {
    sum += row[j] * row[j];
    j++;
  }
  return sum;
}

void calls(int n, int m, double a[n][m], double out[n]) {
  for (int i = 0; i < n; i++)
    out[i] = norm(m, a[i]);
}

void searches(int n, int m, int a[n][m], int out[n]) {
  int j;
  if (m > 1)
    for (int i = 0; i < n; i++) {
      for (j = 0; j < m; j++)
        if (a[i][j] == 3 || (j > 0 && !a[i][j - 1]))
          break;
      out[i] = j;
    }
  else
    out[0] = -1;
}

void factorise(int n, double a[n][n]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++)
      for (int k = 0; k < min(i, j); k++)
        a[i][j] -= 0.125 * a[i][k] * a[k][j];
  }
}
