// The cheapest order in which to multiply a chain of n matrices, of which
// matrix i has side[i] rows and side[i+1] columns. cost[i][j] is the fewest
// multiplications for the matrices from i to j, and the answer is cost[0][n-1].
//
// Try: --schedule tiles, with --tile-order i,j,k and then i,k,j. The second
// reads cost along its rows.
#define MIN(a, b) ((a) < (b) ? (a) : (b))

void order(int n, int side[n + 1], int cost[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      cost[i][j] = j > i ? 1000000000 : 0;
  for (int i = n - 2; i >= 0; i--)
    for (int j = i + 1; j < n; j++)
      for (int k = i; k < j; k++)
        cost[i][j] = MIN(cost[i][j], cost[i][k] + cost[k + 1][j] + side[i] * side[k + 1] * side[j + 1]);
}
