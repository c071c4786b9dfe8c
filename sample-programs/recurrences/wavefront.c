// Each cell is the mean of the one above it and the one to its left. Neither
// loop is parallel, and all cells form one slice, but the cells of an
// anti-diagonal are independent.
//
// Try: --schedule free, which takes 2n - 3 steps. Add --tile 4,4, and whole
// tiles take the place of cells.
void sweep(int n, double a[n][n]) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++)
      a[i][j] = 0.5 * (a[i - 1][j] + a[i][j - 1]);
}
