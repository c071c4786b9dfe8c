// RNA folding by least energy, in the manner of Zuker, with a toy model of the
// energies. closed[i][j] is the least for a stretch whose ends pair, and
// best[i][j] for any stretch. A, C, G and U are 0, 1, 2 and 3. A pair gives 3,
// a hairpin costs 4, and a base left loose within an inner loop costs 1. The
// answer is best[0][n-1].
//
// Try: --schedule tiles --tile 4,4. Two tables feed each other through four
// loops, and the tiles still run as wavefronts.
#define MIN(a, b) ((a) < (b) ? (a) : (b))

void fold(int n, int base[n], int closed[n][n], int best[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      closed[i][j] = j - i > 3 ? 4 : 1000;
      best[i][j] = 0;
    }
  for (int i = n - 5; i >= 0; i--)
    for (int j = i + 4; j < n; j++) {
      // The pair closes an inner loop around the pair (p, q),
      for (int p = i + 1; p < j - 4; p++)
        for (int q = p + 4; q < j; q++)
          closed[i][j] = MIN(closed[i][j], closed[p][q] + (p - i - 1) + (j - q - 1));
      // or several branches.
      for (int k = i + 1; k < j - 1; k++)
        closed[i][j] = MIN(closed[i][j], best[i + 1][k] + best[k + 1][j - 1] + 5);
      closed[i][j] = base[i] + base[j] == 3 ? closed[i][j] - 3 : 1000;
      best[i][j] = MIN(best[i][j], closed[i][j]);
      for (int k = i; k < j; k++)
        best[i][j] = MIN(best[i][j], best[i][k] + best[k + 1][j]);
    }
}
