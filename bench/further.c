/* The baseline for the programs in further/, written for shared memory with the same care as handwritten.c.
   Build: cc -O3 -march=native -mprefer-vector-width=512 -ffp-contract=off -fno-math-errno -fopenmp further.c -lm
   Run: ./a.out NAME < further/NAME.in */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SWAP(a, b)                                                                                 \
  {                                                                                                \
    void *kept = a;                                                                                \
    a = b;                                                                                         \
    b = kept;                                                                                      \
  }

static void print_squares(int n, int w, double u[][w]) {
  double s = 0;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++)
      s += u[i][j] * u[i][j];
  printf("%e\n", s);
}

static double inner(int n, const double *p, const double *q) {
  double s = 0;
#pragma omp simd reduction(+ : s)
  for (int i = 0; i < n; i++)
    s += p[i] * q[i];
  return s;
}

static void convolution(int n, int r, int T) {
  int w = n + 1, side = 2 * r + 1;
  double(*u)[w] = malloc(8L * w * w), (*v)[w] = malloc(8L * w * w), weight[side][side];
  for (int p = -r; p <= r; p++)
    for (int q = -r; q <= r; q++)
      weight[p + r][q + r] = (1 + ((p * p + q * 3) % 5 + 5) % 5) / (3. * side * side);
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++)
      u[i][j] = v[i][j] = (i * 7 + j * 13) % 101;
  for (int t = 1; t <= T; t++) {
#pragma omp parallel for
    for (int i = r + 1; i <= n - r; i++) {
      memset(&v[i][r + 1], 0, 8 * (n - 2 * r));
      for (int p = -r; p <= r; p++)
        for (int q = -r; q <= r; q++) {
          double f = weight[p + r][q + r];
#pragma omp simd
          for (int j = r + 1; j <= n - r; j++)
            v[i][j] += f * u[i + p][j + q];
        }
    }
    SWAP(u, v)
  }
  print_squares(n, w, u);
}

static void wave(int n, int T) {
  int w = n + 2;
  double(*u)[w] = malloc(8L * w * w), (*v)[w] = malloc(8L * w * w), (*c)[w] = malloc(8L * w * w);
  for (int i = 0; i <= n + 1; i++)
    for (int j = 0; j <= n + 1; j++) {
      u[i][j] = v[i][j] = (i * 7 + j * 13) % 101;
      c[i][j] = .1 + (i + j * 3) % 7 / 50.;
    }
  for (int t = 1; t <= T; t++) {
#pragma omp parallel for
    for (int i = 1; i <= n; i++) {
#pragma omp simd
      for (int j = 1; j <= n; j++)
        v[i][j] = 2 * u[i][j] - v[i][j] +
                  c[i][j] * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1] - 4 * u[i][j]);
    }
    SWAP(u, v)
  }
  print_squares(n, w, u);
}

static void sparse(int n, int m, int T) {
  int(*column)[m] = malloc(4L * (n + 1) * m);
  double(*entry)[m] = malloc(8L * (n + 1) * m), *x = malloc(8L * n + 8), *y = malloc(8L * n + 8);
  for (int i = 1; i <= n; i++) {
    x[i] = i * 37 % 1009;
    for (int k = 1; k <= m; k++) {
      column[i][k - 1] = 1 + (i * 7 + k * k * 131) % n;
      entry[i][k - 1] = (1 + (i + k * 5) % 9) / (5. * m);
    }
  }
  for (int t = 1; t <= T; t++) {
#pragma omp parallel for
    for (int i = 1; i <= n; i++) {
      double s = 0;
      for (int k = 0; k < m; k++)
        s += entry[i][k] * x[column[i][k]];
      y[i] = s;
    }
    SWAP(x, y)
  }
  double s = 0;
  for (int i = 1; i <= n; i++)
    s += x[i] * x[i];
  printf("%e\n", s);
}

static void k_means(int n, int m, int T) {
  double *x = malloc(8L * n), *y = malloc(8L * n), cx[m], cy[m];
  for (int i = 1; i <= n; i++) {
    x[i - 1] = i * 37 % 1009;
    y[i - 1] = i * 101 % 2003;
  }
  for (int c = 1; c <= m; c++) {
    cx[c - 1] = c * 370 % 1009;
    cy[c - 1] = c * 1010 % 2003;
  }
  for (int t = 1; t <= T; t++) {
    double sx[m], sy[m];
    int members[m];
    for (int c = 0; c < m; c++)
      sx[c] = sy[c] = members[c] = 0;
#pragma omp parallel for reduction(+ : sx[:m], sy[:m], members[:m])
    for (int i = 0; i < n; i++) {
      int best = 0;
      double shortest = 1e300;
      for (int c = 0; c < m; c++) {
        double gap = (x[i] - cx[c]) * (x[i] - cx[c]) + (y[i] - cy[c]) * (y[i] - cy[c]);
        best = gap < shortest ? c : best;
        shortest = gap < shortest ? gap : shortest;
      }
      sx[best] += x[i];
      sy[best] += y[i];
      members[best]++;
    }
    for (int c = 0; c < m; c++) {
      cx[c] = sx[c] / (members[c] > 1 ? members[c] : 1);
      cy[c] = sy[c] / (members[c] > 1 ? members[c] : 1);
    }
  }
  double s = 0;
  for (int c = 0; c < m; c++)
    s += cx[c] * cy[c];
  printf("%e\n", s);
}

static void knapsack(int n, int T) {
  int *best = calloc(n + 1, 4), *next = calloc(n + 1, 4);
  for (int item = 1; item <= T; item++) {
    int weight = 1 + item * 7919 % 1999, worth = 1 + item * item % 997;
    memcpy(next, best, 4L * (weight <= n ? weight : n + 1));
#pragma omp parallel for simd
    for (int room = weight; room <= n; room++) {
      int with = best[room - weight] + worth;
      next[room] = best[room] > with ? best[room] : with;
    }
    SWAP(best, next)
  }
  printf("%d\n", best[n]);
}

static void transpose(int n, int T) {
  int w = n + 1;
  double(*u)[w] = malloc(8L * w * w), (*v)[w] = malloc(8L * w * w);
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++)
      u[i][j] = (i * 7 + j * 13) % 101;
  for (int t = 1; t <= T; t++) {
#pragma omp parallel for
    for (int I = 1; I <= n; I += 32)
      for (int J = 1; J <= n; J += 32)
        for (int i = I; i < I + 32 && i <= n; i++)
          for (int j = J; j < J + 32 && j <= n; j++)
            v[i][j] = .75 * u[j][i] + .25 * u[j][i < n ? i + 1 : 1];
    SWAP(u, v)
  }
  print_squares(n, w, u);
}

static void gravity(int n, int T) {
  double *mass = malloc(8L * n), (*p)[n] = malloc(24L * n), (*q)[n] = malloc(24L * n);
  for (int i = 1; i <= n; i++) {
    mass[i - 1] = 1 + i % 7;
    p[0][i - 1] = i * 37 % 1009;
    p[1][i - 1] = i * 101 % 503;
    p[2][i - 1] = i * 11 % 251;
  }
  for (int t = 1; t <= T; t++) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
      double ax = 0, ay = 0, az = 0;
#pragma omp simd reduction(+ : ax, ay, az)
      for (int j = 0; j < n; j++) {
        double dx = p[0][j] - p[0][i], dy = p[1][j] - p[1][i], dz = p[2][j] - p[2][i];
        double r = dx * dx + dy * dy + dz * dz + 1, f = mass[j] / (r * sqrt(r));
        ax += f * dx;
        ay += f * dy;
        az += f * dz;
      }
      q[0][i] = p[0][i] + .1 * ax;
      q[1][i] = p[1][i] + .1 * ay;
      q[2][i] = p[2][i] + .1 * az;
    }
    SWAP(p, q)
  }
  printf("%e\n", inner(n, p[0], p[0]));
}

static void settling(int n, int T) {
  int w = n + 2;
  double(*u)[w] = malloc(8L * w * w), (*v)[w] = malloc(8L * w * w), change = 1;
  for (int i = 0; i <= n + 1; i++)
    for (int j = 0; j <= n + 1; j++)
      u[i][j] = v[i][j] = (i * 7 + j * 13) % 101;
  for (int t = 1; t <= T && change > 1e-9; t++) {
    change = 0;
#pragma omp parallel for reduction(max : change)
    for (int i = 1; i <= n; i++) {
#pragma omp simd reduction(max : change)
      for (int j = 1; j <= n; j++) {
        v[i][j] = (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) * .25;
        double moved = fabs(v[i][j] - u[i][j]);
        change = moved > change ? moved : change;
      }
    }
    SWAP(u, v)
  }
  print_squares(n, w, u);
}

static void gradients(int n, int T) {
  double(*a)[n] = malloc(8L * n * n), x[n], r[n], p[n], q[n];
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++)
      a[i][j] = 1. / (1 + abs(i - j)) + (i == j ? i + 1 : 0);
    x[i] = 0;
    p[i] = r[i] = 1 + (i + 1) * 37 % 101;
  }
  double rr = inner(n, r, r);
  for (int t = 1; t <= T; t++) {
#pragma omp parallel for
    for (int i = 0; i < n; i++)
      q[i] = inner(n, a[i], p);
    double alpha = rr / inner(n, p, q), before = rr;
    for (int i = 0; i < n; i++) {
      x[i] += alpha * p[i];
      r[i] -= alpha * q[i];
    }
    rr = inner(n, r, r);
    for (int i = 0; i < n; i++)
      p[i] = r[i] + rr / before * p[i];
  }
  printf("%e\n", inner(n, x, x));
}

static void butterfly(int n, int T) {
  double *v = malloc(8L * n);
  for (int i = 0; i < n; i++)
    v[i] = i * 37 % 1009;
  for (int t = 1, span = 1; t <= T; t++, span = 2 * span >= n ? 1 : 2 * span) {
#pragma omp parallel for
    for (int first = 0; first < n; first += 2 * span) {
#pragma omp simd
      for (int i = first; i < first + span; i++) {
        double low = v[i], high = v[i + span];
        v[i] = (low + high) * .7;
        v[i + span] = (low - high) * .7;
      }
    }
  }
  printf("%e\n", inner(n, v, v));
}

static void rod(int n, int T) {
  double *u = malloc(8L * n + 16), *v = malloc(8L * n + 16);
  for (int i = 0; i <= n + 1; i++)
    u[i] = v[i] = i * 37 % 1009;
  for (int t = 1; t <= T; t++) {
#pragma omp parallel for simd
    for (int i = 1; i <= n; i++)
      v[i] = .25 * (u[i - 1] + u[i + 1]) + .5 * u[i];
    SWAP(u, v)
  }
  printf("%e\n", inner(n, u + 1, u + 1));
}

static void quadrature(int n, int m) {
  double s = 0;
#pragma omp parallel for reduction(+ : s)
  for (int i = 1; i <= n; i++) {
    double c = (double) i / n, area = 0;
#pragma omp simd reduction(+ : area)
    for (int k = 1; k <= m; k++) {
      double x = (k - .5) / m;
      area += 4 / (1 + c * x * x);
    }
    s += area / m;
  }
  printf("%e\n", s);
}

int main(int argc, char **argv) {
  int a, b, c = 0;
  if (argc != 2 || scanf("%d %d %d", &a, &b, &c) < 2)
    return 2;
  if (!strcmp(argv[1], "convolution"))
    convolution(a, b, c);
  else if (!strcmp(argv[1], "wave"))
    wave(a, b);
  else if (!strcmp(argv[1], "sparse"))
    sparse(a, b, c);
  else if (!strcmp(argv[1], "k-means"))
    k_means(a, b, c);
  else if (!strcmp(argv[1], "knapsack"))
    knapsack(a, b);
  else if (!strcmp(argv[1], "transpose"))
    transpose(a, b);
  else if (!strcmp(argv[1], "gravity"))
    gravity(a, b);
  else if (!strcmp(argv[1], "settling"))
    settling(a, b);
  else if (!strcmp(argv[1], "gradients"))
    gradients(a, b);
  else if (!strcmp(argv[1], "butterfly"))
    butterfly(a, b);
  else if (!strcmp(argv[1], "rod"))
    rod(a, b);
  else if (!strcmp(argv[1], "quadrature"))
    quadrature(a, b);
  else
    return 2;
}
