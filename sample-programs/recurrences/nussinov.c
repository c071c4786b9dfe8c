// Nussinov's folding of an RNA sequence: pairs[i][j] is the most base pairs
// that the stretch from i to j can form without a knot. A, C, G and U are
// 0, 1, 2 and 3, so two bases pair when they add up to 3. The answer is
// pairs[0][n-1].
//
// Try: --schedule tiles --tile 4,4,4. Rectangular tiles depend on each other
// in a circle, and the correction moves instances until they do not.
#define MAX(a, b) ((a) > (b) ? (a) : (b))

void fold(int n, int base[n], int pairs[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      pairs[i][j] = 0;
  for (int i = n - 2; i >= 0; i--)
    for (int j = i + 1; j < n; j++) {
      // Either the stretch splits in two after base k,
      for (int k = i; k < j; k++)
        pairs[i][j] = MAX(pairs[i][j], pairs[i][k] + pairs[k + 1][j]);
      // or its two ends meet.
      pairs[i][j] = MAX(pairs[i][j], pairs[i + 1][j - 1] + (base[i] + base[j] == 3));
    }
}
