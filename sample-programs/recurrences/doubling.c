// Each element is made from the one at half its index. That gives independent
// chains i, 2i, 4i and so on, one for each odd i, and no affine function tells
// them apart.
//
// Try: --schedule slices. Then write to a[i + 3] instead: there are three
// chains, and a formula for them.
void spread(int n, double a[2 * n + 1]) {
  for (int i = 1; i <= n; i++)
    a[2 * i] = 0.5 * a[i] + 1.0;
}
