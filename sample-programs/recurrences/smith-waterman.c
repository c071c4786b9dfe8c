// Smith and Waterman's local alignment of two sequences, with a cost gap[k]
// for a gap of any length k. score[i][j] is the best score of an alignment
// that ends at a[i-1] and b[j-1]; a match earns 3 and a mismatch costs 3.
//
// Try: --schedule tiles. Each cell reads the whole row to its left and the
// whole column above it, and yet the tiles run as wavefronts.
#define MAX(a, b) ((a) > (b) ? (a) : (b))

void align(int n, int m, int a[n], int b[m], int gap[n + m + 1], int score[n + 1][m + 1]) {
  for (int i = 0; i <= n; i++)
    for (int j = 0; j <= m; j++)
      score[i][j] = 0;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= m; j++) {
      score[i][j] = MAX(score[i][j], score[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 3 : -3));
      for (int k = 0; k < i; k++)
        score[i][j] = MAX(score[i][j], score[k][j] - gap[i - k]);
      for (int k = 0; k < j; k++)
        score[i][j] = MAX(score[i][j], score[i][k] - gap[j - k]);
    }
}
