"""Fits for J0, J1, Y0 and Y1; kernels/math/bessel01.h gives the forms that they serve."""

from collections.abc import Iterator
from functools import cache, partial

import emit
from fitting import SINGLE, Problem, round_to
from mpmath import mp, mpf


def _seam(bits: int) -> mpf:
    """Where the modulus and phase take over. In float32 every zero below it is factored out."""
    return mpf(3 if bits == SINGLE else 5)


@cache
def _hankel(order: int, t: mpf) -> mpf:
    """(J + iY) over its leading asymptotic term, at x = t^(-1/2)."""
    x = 1 / mp.sqrt(t)
    leading = mp.sqrt(2 / (mp.pi * x)) * mp.expj(x - (2 * order + 1) * mp.pi / 4)
    return mp.mpc(mp.besselj(order, x), mp.bessely(order, x)) / leading


def _modulus(order: int, bits: int) -> Problem:
    top = 1 / _seam(bits) ** 2
    return Problem(lambda t: (abs(_hankel(order, t)) - 1) / t, 0, top, lambda t: t, 0, 0.3)


def _phase(order: int, bits: int) -> Problem:
    def tail(t: mpf) -> mpf:
        return (mp.arg(_hankel(order, t)) / mp.sqrt(t) - mpf(4 * order**2 - 1) / 8) / t

    top = 1 / _seam(bits) ** 2
    if bits == SINGLE:
        # The fast path is used only where the reduced phase exceeds 16 times this term.
        return Problem(tail, 0, top, lambda t: 1 / (16 * tail(t) + 1e-4 / t**1.5), 0, 0.2)
    # Tighter than float64 needs: float32 relies on it beside a zero.
    return Problem(tail, 0, top, lambda t: t**1.5, 0, 0.1)


def _scaled_j(order: int, t: mpf) -> mpf:
    return mp.besselj(order, mp.sqrt(t)) / mp.sqrt(t) ** order


def _j0_zero_squared(bits: int) -> mpf:
    return round_to(mp.besseljzero(0, 1) ** 2, bits)


def _j0_offset(bits: int) -> mpf:
    return _scaled_j(0, _j0_zero_squared(bits))


def _j0_near(bits: int) -> Problem:
    pivot, offset = _j0_zero_squared(bits), _j0_offset(bits)

    def slope(t: mpf) -> mpf:
        return (_scaled_j(0, pivot - t) - offset) / t

    return Problem(slope, pivot - _seam(bits) ** 2, pivot, lambda t: 1 / slope(t))


def _j1_near(bits: int) -> Problem:
    return Problem(
        partial(_scaled_j, 1),
        0,
        _seam(bits) ** 2,
        lambda t: 2 + t * 0.75,
        4 if bits == SINGLE else 12,
    )


def _y_log_factor(order: int, bits: int) -> Problem:
    return Problem(
        lambda t: 2 / mp.pi * _scaled_j(order, t),
        0,
        _seam(bits) ** 2,
        lambda t: 2 * (1 + t) ** (0.25 + order / 2),
        0 if bits == SINGLE else 12,
    )


@cache
def _y_zero(order: int) -> mpf:
    return mp.besselyzero(order, 1)


def _y_regular(order: int, bits: int, t: mpf) -> mpf:
    """x^order (Y - (2 / pi) J log(x / z)), which is entire in t = x^2."""
    x = mp.sqrt(t)
    logarithm = mp.log(x / round_to(_y_zero(order), bits))
    return x**order * (mp.bessely(order, x) - 2 / mp.pi * mp.besselj(order, x) * logarithm)


def _y_zero_squared(order: int, bits: int) -> mpf:
    return round_to(_y_zero(order) ** 2, bits)


def _y_offset(order: int, bits: int) -> mpf:
    return _y_regular(order, bits, _y_zero_squared(order, bits))


def _y_rest(order: int, bits: int) -> Problem:
    pivot, offset = _y_zero_squared(order, bits), _y_offset(order, bits)
    return Problem(
        lambda t: (_y_regular(order, bits, t) - offset) / (t - pivot),
        0,
        _seam(bits) ** 2,
        lambda t: 7 + t,
        0 if bits == SINGLE else 12,
    )


def _order_sections(n: int) -> Iterator[str]:
    yield emit.constant(f"kY{n}Zero", lambda _: _y_zero(n))
    yield emit.constant(f"kY{n}ZeroSquared", partial(_y_zero_squared, n))
    yield emit.constant(f"kY{n}Offset", partial(_y_offset, n))
    yield emit.polynomial(
        f"bessel{n}_modulus",
        f"(M{n}(x) sqrt(pi x / 2) - 1) / t at t = 1 / x^2",
        partial(_modulus, n),
    )
    yield emit.polynomial(
        f"bessel{n}_phase",
        f"x^3 times theta{n}(x) past its 1 / x term, at t = 1 / x^2",
        partial(_phase, n),
    )
    yield emit.polynomial(
        f"y{n}_log_factor",
        f"(2 / pi) J{n}(x) / x^{n} at t = x^2",
        partial(_y_log_factor, n),
    )
    yield emit.polynomial(
        f"y{n}_rest",
        f"(x^{n} (Y{n}(x) - (2 / pi) J{n}(x) log(x / zero)) - offset) / (t - zero^2) at t = x^2",
        partial(_y_rest, n),
    )


def sections() -> Iterator[str]:
    yield emit.split_constant("kTwoOverPi", 2 / mp.pi)
    yield emit.constant("kSqrtTwoOverPi", lambda _: mp.sqrt(2 / mp.pi))
    yield emit.constant("kBesselSeam", _seam)
    yield emit.constant("kJ0ZeroSquared", _j0_zero_squared)
    yield emit.constant("kJ0Offset", _j0_offset)
    yield emit.polynomial("j0_near", "(J0(x) - offset) / t at t = zero^2 - x^2", _j0_near)
    yield emit.polynomial("j1_near", "J1(x) / x at t = x^2", _j1_near)
    for order in (0, 1):
        yield from _order_sections(order)
