"""Exact values from each polynomial's explicit sum (DLMF 18.5(iii)), in Arb's arithmetic."""

from flint import arb
from support.from_arb import by_differences, to_working_precision


def _binomials(top, n):
    """Of `top` over 0 to n."""
    found = [arb(1)]
    for k in range(n):
        found.append(found[-1] * (top - k) / (k + 1))
    return found


def _jacobi(n, a, b, x):
    first, second = _binomials(a + n, n), _binomials(b + n, n)
    below, above = (x - 1) / 2, (x + 1) / 2
    return sum(
        (first[n - k] * second[k] * _power(below, k) * _power(above, n - k) for k in range(n + 1)),
        arb(0),
    )


def _power(x, k):
    return x**k if k else arb(1)


def _even_sum(n, weight, x):
    """Of (-1)^k weight(k) x^(n - 2k) / (k! (n - 2k)!)."""
    terms = (
        (-1) ** k * weight(k) * _power(x, n - 2 * k) / (arb.fac_ui(k) * arb.fac_ui(n - 2 * k))
        for k in range(n // 2 + 1)
    )
    return sum(terms, arb(0))


def _gegenbauer(n, a, x):
    rising = _binomials(-a, max(n, 0))
    return _even_sum(n, lambda k: (-1) ** (n - k) * rising[n - k] * arb.fac_ui(n - k), 2 * x)


def _laguerre(n, a, x):
    binomials = _binomials(a + n, n)
    return sum((binomials[n - k] * _power(-x, k) / arb.fac_ui(k) for k in range(n + 1)), arb(0))


def _hermite(n, x):
    return _even_sum(n, lambda _: arb.fac_ui(n), 2 * x)


def _hermite_function(n, x):
    return _hermite(n, x) * (-x * x / 2).exp() / (2**n * arb.fac_ui(n) * arb.pi().sqrt()).sqrt()


def _laguerre_function(n, a, x):
    weight = (arb.fac_ui(n) * (a + n + 1).rgamma() * (-x).exp()).sqrt() * x ** (a / 2)
    return weight * _laguerre(n, a, x)


def _zernike(n, m, r):
    m = abs(int(m.unique_fmpz()))
    if m > n or (n - m) % 2:
        return arb(0)
    return _power(r, m) * _jacobi((n - m) // 2, arb(0), arb(m), 2 * r * r - 1)


def _wigner(j, m1, m2, beta):
    """Wigner's sum, in Sakurai's form."""
    a, b, c, d = (int(x.unique_fmpz()) for x in (j + m1, j - m1, j + m2, j - m2))
    if min(a, b, c, d) < 0:
        return arb(0)
    (sine, cosine), fac = (beta / 2).sin_cos(), arb.fac_ui
    terms = (
        (-1) ** (a - c + k)
        * _power(cosine, b + c - 2 * k)
        * _power(sine, a - c + 2 * k)
        / (fac(c - k) * fac(k) * fac(a - c + k) * fac(b - k))
        for k in range(max(0, c - a), min(b, c) + 1)
    )
    return sum(terms, arb(0)) * (fac(a) * fac(b) * fac(c) * fac(d)).sqrt()


def _of_degree(formula):
    return by_differences(
        lambda n, *rest: to_working_precision(
            lambda *balls: formula(int(n), *balls), *rest, spare=64 + 2 * abs(int(n))
        )
    )


eval_jacobi = _of_degree(_jacobi)
eval_gegenbauer = _of_degree(_gegenbauer)
eval_genlaguerre = _of_degree(_laguerre)
eval_laguerre = _of_degree(lambda n, x: _laguerre(n, arb(0), x))
eval_hermite = _of_degree(_hermite)
eval_hermitenorm = _of_degree(lambda n, x: _even_sum(n, lambda k: arb.fac_ui(n) / 2**k, x))
eval_chebyt = _of_degree(lambda n, x: x.chebyshev_t(abs(n)))
eval_chebyu = _of_degree(lambda n, x: _gegenbauer(abs(n + 1) - 1, arb(1), x) * (-1 if n < 0 else 1))
hermite_function = _of_degree(_hermite_function)
laguerre_function = _of_degree(_laguerre_function)
zernike_radial = _of_degree(_zernike)
wigner_d = by_differences(lambda *point: to_working_precision(_wigner, *point))
