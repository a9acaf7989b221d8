"""m, T and Ns of Theorem 1 in its three modes, in plain mpmath: 30 digits, no enclosures, default data, norm H.

Usage: plan_sizes.py DIMS ORDERS ACCURACIES, each a list with commas. Prints one JSON row for each combination.
It shares no code with the library, so it also checks the table's digits.
"""

import itertools
import json
import sys

from mpmath import binomial, ceil, exp, factorial, ln, log, log10, mp, mpf, nstr, sqrt

mp.dps = 30
M2 = 4 / (3 * sqrt(3))


def printed(d, n, eps):
    nu, ell = n - mpf("1.1"), log(d + n - 1, 2)
    beta0 = max(1, 2 * (d + n) / nu)
    levels = (d + n - 2).bit_length()
    W, L = 2 ** (levels + 1), levels + 2
    for_m = 2 + 7 * d / nu + W * (W + 1) * L * (1 + (3 * d + (3 * L + 1) * 2 * (d + n)) / nu)
    for_T = for_m + 1 + 3 * d / nu
    exponents = for_m + beta0 * (11 * ell + 36), for_T + beta0 * (15 * ell + 48), beta0 * (4 * ell + 15)
    return [ceil(eps**-exponent) for exponent in exponents]


def least_grid(error, target):
    for N in range(1, 22):
        if error(N) <= target:
            return N
    low, high = 21, 42
    while error(high) > target:
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if error(middle) <= target else (middle, high)
    return high


def explicit(d, n, eps, sharp):
    kappa = (d + n - 2).bit_length()
    Kf, W, L = 2**kappa, 2 ** (kappa + 1), kappa + 2
    D = (L - 2) * W * (W + 1) + W * (d + 2) + 1
    xi, tau, eta, z = mpf("0.05"), eps / 6, 1 / eps, 1 + 2 * d
    t4 = tau / 4
    a = (sqrt(2 * tau) if sharp else min(sqrt(2 * tau), eps)) / (2 * sqrt(d + 1))

    s0, spread = max(2, mpf(2 * n) / 3), (mpf(7) / 3) ** d
    u1, u2 = spread * d ** (n - 1) / factorial(n - 1), mpf("4.53") * spread * d**n / factorial(n)

    def slope(N):
        return s0 if sharp else max(s0, n * ln(N) / 3)

    def error(N):
        s = slope(N)
        return (u1 + s * u2) / mpf(N) ** (n - 1) + (0 if sharp else (2 * d + 6 * N * s) * exp(-3 * s))

    N = least_grid(error, a)
    s = slope(N)
    mbar = mpf(N + 1) ** d * binomial(n - 1 + d, d)
    M = max(1, (N + mpf(1.5)) ** d * sum((2 * d) ** j / factorial(j) for j in range(n)))
    e = min(a / (mpf("2.6") * Kf * M * (mpf(1.5) * N * s + n - 1)), mpf(1) / (4 * Kf))
    h = sqrt(e / 53) if sharp else e / 13
    B = max((3 * N + mpf(1.5)) * s, 3 * sqrt(3) / (8 * h**2))
    Be = B + eta

    def derivatives(b):
        G, p, q, r, t = b, d + 1, 1, 0, 0
        for _ in range(L - 1):
            G, p, q, r, t = (
                W * b * G,
                W * b * p + W + 1,
                W * G + W * b * (M2 * p * G + q),
                2 * W * p + W * b * (M2 * p**2 + r),
                2 * W * (M2 * p * G + q) + W * b * (2 * p**2 * G + M2 * r * G + 2 * M2 * p * q + t),
            )
        return (W + 1) * b, G, p, q, r, t

    def lipschitz(M, V, G, p, q, *_):
        return M * (d * G * q + V * p) + z * p

    def hessian(M, m, V, G, p, q, r, t):
        gradient_part = d * (m * G**2 + M**2 * q**2 + M * G * (q + M * t))
        return gradient_part + m * V**2 + M**2 * p**2 + (M * V + z) * (p + M * r)

    def contractions(M, V, G, *_):
        cX, cY = d * M**2 * G**2 / 2 + M**2 * V**2 / 2 + 2 * M * V, 4 * d * M * V
        return 4 * d * G * M**2, 4 * V * M**2 + 2 * z * M, sqrt((cX**2 + cY**2) / 2)

    V, G, p, q, *_ = at = derivatives(Be if sharp else mpf(1))
    if sharp:
        U0, U1, P = lipschitz(M, *derivatives(B)), lipschitz(M, *at), D
    else:
        C5 = lipschitz(1, *at)
        U0, U1, P = C5 * M * B ** (3 * L), C5 * M * Be ** (3 * L), W * (W + 1) * L
    R = ceil(max(M**2 / (2 * t4), (M * eta * U1 / t4) ** 2))
    hit = (min(B, t4 / (M * U0)) / (2 * B)) ** P
    m = mbar * R * ceil((ln if sharp else sqrt)(mbar * R / xi) / hit)

    if sharp:
        k1, k2, k3 = contractions(M, *at)
        dudley = [12 * y1 * sqrt(ln(2) + D * (1 + ln(1 + Be * y2 / y1))) for y1, y2 in ((G, q), (V, p))]
        deviation = k1 * dudley[0] + k2 * dudley[1] + k3 * sqrt(-ln(xi))
        return m, ceil(hessian(M, m, *at) * M**2 / (4 * R * t4)), ceil((2 * deviation / tau) ** 2)

    C4, C6 = hessian(1, 1, *at), (d * G**2 + V**2 + z * V) ** 2 / 2
    k1, k2, k3 = contractions(1, *at)
    C17 = 12 * max(G, V) * sqrt(1 + D * ((1 + ln(1 + max(q / G, p / V))) / ln(2) + L - 1))
    A, cN = max(1, 2 * max((k1 + k2) * C17, k3) * M**2 * Be ** (2 * L) / tau), Be * W * L
    x = 4 * A**2 * ln(2 * A**2 * cN / xi)
    for _ in range(5):
        x = A**2 * (sqrt(ln(cN * x)) + sqrt(-ln(xi))) ** 2
    return m, ceil(m * M**2 * Be ** (4 * L) * max(C6 / t4, C4 / 2)), ceil(x)


def row(d, n, eps):
    given = int(d), int(n), mpf(eps)
    modes = {"printed": printed(*given), "repaired": explicit(*given, False), "sharp": explicit(*given, True)}
    return {"d": d, "n": n, "eps": eps} | {
        f"{mode}_{name}": {"value": nstr(size, 12), "log10": nstr(log10(size), 20)}
        for mode, sizes in modes.items()
        for name, size in zip(("m", "T", "Ns"), sizes)
    }


if __name__ == "__main__":
    print(json.dumps([row(*values) for values in itertools.product(*(word.split(",") for word in sys.argv[1:4]))]))
