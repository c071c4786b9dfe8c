/* Each function named case_* is run by gcc and by the interpreter, for several n from 0 up. */
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define N 12
#define M (N + 1)
#define LOOSE N + 1
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define SINGLE(x) x##f
#define SUM(first, ...) (first + add(__VA_ARGS__))
#define TWICE(s) s; s
#define CASE(name) double case_##name(int n)

typedef double real, row[3];
enum colour { RED, GREEN = 5, BLUE };
static int table[2][3] = {{1, 2}, {[2] = 7}};
static const double weights[] = {0.5, -1.0 / 3, 2};
static int calls = 0, limit = 9;
static const int pitch = 4;

static int add(int a, int b) { return a + b; }
static int counted(int x) { calls++; return x; }
static void shrink(void) { limit--; }
static int factorial(int k) { return k < 2 ? 1 : k * factorial(k - 1); }
static void scale(int count, double *restrict p, double by) { for (int i = 0; i != count; ++i) *(p + i) *= by; }
static double trace(int k, double a[k][k]) { double t = 0; while (k--) t += a[k][k]; return t; }
static void store(int *out, int value) { *out = value; }
static int old_style(a, b) int a; short b; { return a - b; }

CASE(conversions) { float f = n / 3 + 0.1; double d = f * 0.1f + 1e-3; int i = d * 100; return i + d + (n > 2) / 2.0; }
CASE(remainders) { return (n - 4) % 3 * 100 + (n - 4) / 3 * 10 + -n % 2; }
CASE(bits) { return ((n << 3) | 5) + ((n - 9) >> 1) + (~n & 0xF0) + (n ^ 017) + !n + !!n; }
CASE(narrow) { signed char c = 100; unsigned char u = 250; short s = 32760; c += n * 9; u += n; s += n * 2; return c * 1e6 + u * 1e3 + s + (uint8_t) -n + (int16_t) (n * 9000); }
CASE(unsigned) { unsigned u = n - 3; return u / 7 + (u > 5) + (u >> 4) + (n - 3 < 1u) + -u % 11 + (double) (u * u) + (long) (int) u; }
CASE(generator) {
    uint64_t x = n;
    double sum = 0;
    for (int i = 0; i < 6; i++) {
        x = x * 6364136223846793005ULL + 1442695040888963407ULL;
        sum += (x >> 33) % 100 + x % 1000 + x / 3 % 7 + (x > 1UL << 62) + (x >> n) % 5 + (double) x / 1e19;
    }
    return sum;
}
CASE(huge_unsigned) { return (uint64_t) (n * 2e18) % 1001 + (double) (unsigned long) -n; }
CASE(literals) { return 0x7fffffff + 1u + (0xffffffff > -1) + (2147483648 > -1) + 'a' + '\n' + '\377' + 0x1.8p1 + .5e1 + 010 + n; }
CASE(truths) { bool b = n, c = 0.25; b += 1; c = c && n - 1; return b + 2 * c + (n ? true : false) + (b == c); }
CASE(short_circuit) { int k = 0; int r = (n > 2 && k++ < 5) + (n < 4 || (k += 10)); return r * 100 + k + (n && 12 / n > 2) + (n > 1 && counted(n)) + 0.5; }
CASE(choice) { int a = 1, b = 2; double r = n % 2 ? a++ : (b *= 3) + 0.5; n > 3 ? a++ : b--; return r * 100 + a * 10 + b + MIN(n, 3); }
CASE(chains) { int a[3] = {1}, i; double d; d = i = a[a[0]] = n + 2.75; a[0] = a[2] = a[1]--; return d + i + a[0] * 10 + a[1] * 100 + a[2]; }
CASE(increments) { int a[4] = {0}, k = 0; a[k++] = n; a[k++] = 2; a[++k] = 7; a[counted(1)] += 3; return (k--, a[0] + a[1] * 10 + a[3] * 100 + k * 1000 + calls); }
CASE(macros) { int x = 0; TWICE(x += M); return x + 2 * LOOSE + SINGLE(0.1) + SINGLE(-2.0) + SINGLE(1e-3) + SUM(1, n, 3) + n * N + n % M + N / 5; }
CASE(tables) { enum colour c = BLUE; row r = {1, 2}; real s = r[1] + r[2]; return s + table[n % 2][n % 3] + weights[n % 3] + c + sizeof weights / sizeof *weights + sizeof(row); }
CASE(elided_braces) { int a[2][2][2] = {1, 2, {3}, [1][1] = {5, 6}}, b[][2] = {1, 2, 3}; return a[n / 4 % 2][n / 2 % 2][n % 2] + sizeof b * 10; }
CASE(statics) { static int seen = 3; seen += n; return seen + pitch * n; }
CASE(calls) { double a[3][3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}; int out[2]; scale(3, a[1], n); scale(2, &a[2][1], 2); store(out + 1, n); return trace(3, a) + factorial(n) + out[1] + old_style(n, 2); }
CASE(library) { return sqrt(n) + fabs(2 - n) + abs(n - 9) + floor(n / 2.0) + sqrtf(n) + fmax(n, 3) + M_PI + DBL_EPSILON + (INT_MIN < -n) + (FLT_MAX < INFINITY); }
CASE(variable_length) { double a[n + 1][2]; for (int i = 0; i <= n; i++) { **(a + i) = i; 1[a[i]] = -i; } return a[n][0] * 3 + a[n / 2][1]; }
CASE(loop_forms) {
    int i, s = 0;
    for (i = 0; i < n; i += 3) s += i;
    s = s * 3 + i;
    for (i = n; i >= 1; i = i - 2) s += i;
    s = s * 3 + i;
    for (i = 1; n > i + 1; i = 1 + i) s += i;
    s = s * 3 + i;
    for (i = n; i != 0; i--) s += i;
    for (; i < n && i <= 4; ++i) s += i;
    for (int j = 0, k = 5; j < n; j++, k += 2) s += j * k;
    for (long j = -n; j - 2 < n; j += n + 1) s += j;
    for (int a = 2, b = n; a * b; b--) s++;
    for (i = 1; i < n; i *= 2) s += i;
    for (i = 0; i < sqrt(n); i++) s += i;
    return s * 10 + i;
}
CASE(unsigned_loops) {
    size_t count = n, j;
    long s = 0;
    for (size_t i = 0; i + 1 < count; i++) s += i * i;
    for (size_t i = count; i-- > 0;) s = s * 2 + i;
    for (size_t i = count - 1; i < count; i--) s = s * 2 + i;
    for (unsigned i = n; i > 0; i--) s += i;
    for (unsigned long i = 0; i < count; i++) s += i % 3;
    for (j = count - 2; j < count; j++) s += 1000;
    for (int i = n - 3; i < count; i++) s += 77;
    for (unsigned i = n - 2; i < 6; i++) s += 5;
    for (unsigned char c = 250; c != 3; c++) s++;
    for (unsigned i = n - 1; i != UINT_MAX; i--) s += 3;
    return s + (j - 1 < count);
}
CASE(moving_bounds) {
    int s = 0, m = n, a[2] = {n, 0};
    for (int i = 0; i < m; i++) m -= i % 2;
    for (int i = 0; i < limit; i++) { shrink(); s++; }
    for (int i = 0; i < a[0]; i++) { a[i % 2]--; s += 10; }
    for (int i = 0; i < n; i++) if (i == 1) i += 2; else s += 100;
    for (int i = 0; i < counted(n); i++) s += 1000;
    return s + m * 0.5 + calls * 1e5;
}
CASE(jumps) {
    int s = 0, i;
    for (i = 0; i < 9; i++) { if (i == n) break; if (i % 2) continue; s += i; }
    do { if (++s % 3) continue; s += 5; } while (s < n * 3);
    do { if (n > 2) break; s = -s; } while (0);
    if (n == 1) goto inside;
    for (i = 0; i < 4; i++) { s++; inside: s *= 2; }
    return s * 10 + i;
}
CASE(switches) {
    int s = 0;
    for (int i = 0; i <= n; i++)
        switch (i * 2 % 7) {
        case 0: s += 1;
        case GREEN - 3: s += 10; break;
        default: s += 100;
        case N / 2: if (i > 3) continue; s += 1000;
        }
    return s;
}
CASE(scopes) { int real = 2, x = n; { double x = 0.5; real += x * 4; } for (int x = 0; x < 2; x++) real *= 2; return real * x; }
#define n (n + 1)
double case_self_reference(int count) { int
#undef n
    n = count;
#define n (n + 1)
    return MIN(n, 99);
}
#undef n
