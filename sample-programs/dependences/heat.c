// Heat spreads along a rod. Each step reads only the step before, so the loop
// over i is parallel and the loop over t is not. The signs in the margin say
// so: point at one for the reason.
//
// Try: read u[t][i - 1] in place of u[t - 1][i + 1]. Then neither loop is
// parallel, until Transform interchanges the two.
void diffuse(int steps, int n, double u[steps][n]) {
  for (int t = 1; t < steps; t++)
    for (int i = 1; i < n - 1; i++)
      u[t][i] = (u[t - 1][i - 1] + u[t - 1][i + 1]) / 2;
}
