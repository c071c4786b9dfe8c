// The heart of Nussinov's folding of RNA: s[i][j] is the best score of the
// stretch from i to j. It is made from the cells to its left and those below.
//
// Try: in Schedule, type the tile 3 3 3 and press Moved.
#define MAX(a, b) ((a) > (b) ? (a) : (b))

void fold(int n, int bond[n][n], int s[n][n]) {
  for (int i = n - 2; i >= 0; i--)
    for (int j = i + 1; j < n; j++) {
      for (int k = i; k < j; k++)
        s[i][j] = MAX(s[i][j], s[i][k] + s[k + 1][j]);
      s[i][j] = MAX(s[i][j], s[i + 1][j - 1] + bond[i][j]);
    }
}
