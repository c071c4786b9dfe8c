// The general linear recurrence: each term adds a weighted sum of all the
// terms before it, the nearest first. So the very first step of w[i] needs the
// very last of w[i-1], and no two instances can run at once.
//
// Try: --schedule tiles --tile 4,4, and see how many instances must move. Then
// add --regroup, which lets each sum take its terms in any order.
void recur(int n, double weight[n][n], double w[n]) {
  for (int i = 1; i < n; i++)
    for (int k = 0; k < i; k++)
      w[i] += weight[i][k] * w[i - k - 1];
}
