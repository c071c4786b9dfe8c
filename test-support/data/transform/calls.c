/* Something for every transformation, among braceless bodies, shared declarations and early exits. */
static double unused(double x) { return x; }

static double clamp(double x, double most) {
  if (x > most)
    return most;
  x = x * 0.5;
  return x;
}

static void scale(int n, double *row, double by) {
  for (int j = 0; j < n; j++)
    row[j] *= by;
}

void kernel(int n, double a[n][n], double b[n], double c[n]) {
  int i, j, shift = 1, step = 2;
  double t, u;
  for (i = 0; i < n; i++)
    scale(n, a[i], b[i]);
  for (i = 0; i < n; i++) {
    double w = b[i] + 1;
    c[i] = clamp(w, 1.5) / 3;
  }
  for (j = 0; j < n; j++) {
    double w = c[j] * c[j];
    b[j] = w - b[j];
    a[j][0] = b[j] > 0.5 ? -b[j] : 2 * j;
  }
  for (i = n - 1; i >= shift; i -= 3)
    for (j = 0; j < n; j += step)
      if ((i + j) % 2 == 0)
        a[i][j] += a[i - shift][j];
      else
        a[i][j] = 0.25f;
  for (i = 0; i < n; i++)
    for (j = i; j < n; j++) {
      if (a[i][j] < 0.1)
        continue;
      a[i][j] -= c[i];
    }
  t = u = b[0] * 2;
  c[0] = t + u;
  b[1] = 7;
  i = 0;
  while (i < n && b[i] < 5)
    b[i++] += t;
  return;
  c[1] = 0;
}
