// Each element needs the one above it and to its right: the distance is
// (1, -1). With j outermost, that element would be read before it is written.
//
// Try: in Transform, click the loop over i and ask for an interchange. Then
// skew the loop over j, which makes the distance (1, 0), and ask again.
void slant(int n, double a[n][n]) {
  for (int i = 1; i < n; i++)
    for (int j = 0; j < n - 1; j++)
      a[i][j] = a[i - 1][j + 1] + 1;
}
