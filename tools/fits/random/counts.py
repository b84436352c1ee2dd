"""The Cornish-Fisher expansion (Abramowitz and Stegun, 26.2.49) of a count made continuous.

A binomial count is the floor of a variable whose cdf is the incomplete beta function. To every
order in s = 1 / sigma, that variable has the count's cumulants less those of a uniform one
(Sheppard). They depend on p through skew = 1 - 2 p, which is 1 for a Poisson count.
"""

from collections.abc import Iterator
from math import factorial

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

ORDER = 6
RING = fmpq_mpoly_ctx.get(("s", "z", "skew"))
S, Z, SKEW = RING.gens()


def _cut(series: fmpq_mpoly) -> fmpq_mpoly:
    return series % S ** (ORDER + 1)


def _exp(series: fmpq_mpoly) -> fmpq_mpoly:
    result = RING.constant(1)
    for k in range(ORDER, 0, -1):
        result = 1 + _cut(result * series) / k
    return result


def _edgeworth() -> fmpq_mpoly:
    """The normal cdf less the variable's, over the normal density."""
    over_variance, generating = RING.constant(1), RING.constant(0)
    for r in range(2, ORDER + 3):
        cumulant = (over_variance if r > 2 else 0) - fmpq.bernoulli(r) / r * S**2
        generating += cumulant * S ** (r - 2) * Z**r / factorial(r)
        over_variance = ((SKEW**2 - 1) * over_variance).derivative("skew") / 2
    hermite = [RING.constant(1), Z]
    for n in range(1, 3 * ORDER):
        hermite.append(Z * hermite[n] - n * hermite[n - 1])
    terms = (_exp(_cut(generating)) - 1).terms()
    return sum((c * S**j * SKEW**k * hermite[n - 1] for (j, n, k), c in terms), RING.constant(0))


def _shift() -> fmpq_mpoly:
    """From the normal quantile z to the standardised variable's, by Lagrange's inversion."""
    shortfall = _edgeworth()
    shift, power = RING.constant(0), RING.constant(1)
    for n in range(1, ORDER + 1):
        term = power = _cut(power * shortfall)
        for k in range(n - 1, 0, -1):
            term = term.derivative("z") - k * Z * term
        shift += term / factorial(n)
    return shift


def _horner(terms: dict[tuple[int, ...], fmpq], names: list[str]) -> str:
    if not names:
        return f"V({float(terms.get((), 0))!r})"
    highest = max((powers[0] for powers in terms), default=0)
    text, *rest = (
        _horner({powers[1:]: c for powers, c in terms.items() if powers[0] == k}, names[1:])
        for k in range(highest, -1, -1)
    )
    for coefficient in rest:
        text = f"fma({text}, {names[0]},{chr(10) + ' ' * 6 if names[1:] else ' '}{coefficient})"
    return text


def _function(name: str, shift: fmpq_mpoly, has_skew: bool) -> str:
    """The odd terms are even in z, and odd in the skew. The others are the reverse."""
    odd, even = (
        _horner(
            {
                ((j - 1) // 2, n // 2, k // 2): c
                for (j, n, k), c in shift.terms()
                if j % 2 == parity
            },
            ["s2", "z2", "skew2"],
        )
        for parity in (1, 0)
    )
    arguments, square, factor = (
        (", V skew", ", skew2 = skew * skew", " * skew") if has_skew else [""] * 3
    )
    return (
        "// The quantile less mean + 1/2 + z / s, at the normal score z\n"
        f"template <class V>\nSO_INLINE V {name}(V s, V z{arguments}) {{\n"
        f"  const V s2 = s * s, z2 = z * z{square};\n"
        f"  const V odd = {odd};\n  const V even = {even};\n"
        f"  return fma(even, s * z, odd{factor});\n}}\n"
    )


def sections() -> Iterator[str]:
    shift = _shift()
    yield _function("poisson_quantile_rest", shift.subs({"skew": 1}), False)
    yield _function("binomial_quantile_rest", shift, True)
