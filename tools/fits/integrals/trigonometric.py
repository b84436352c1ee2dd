"""Fits for the sine, cosine and Fresnel integrals, in the forms of integrals/trigonometric.h."""

from collections.abc import Iterator
from functools import cache, partial

from fitting import emit
from fitting.polynomials import Problem, round_to
from mpmath import mp, mpf

_SICI_SEAM, _SICI_SHIFT = 2, 3
_FRESNEL_SEAM, _FRESNEL_SHIFT = mpf(3) / 2, 2


@cache
def _ci_zero() -> mpf:
    return mp.findroot(mp.ci, 0.6)


def _si_near(_: int) -> Problem:
    def tail(t: mpf) -> mpf:
        return (mp.si(mp.sqrt(t)) / mp.sqrt(t) - 1) / t

    return Problem(tail, 0, _SICI_SEAM**2, lambda t: t)


def _ci_near(bits: int) -> Problem:
    zero = round_to(_ci_zero(), bits)

    def rest(t: mpf) -> mpf:
        return (mp.ci(mp.sqrt(t)) - mp.ci(zero) - mp.log(mp.sqrt(t) / zero)) / (t - zero**2)

    return Problem(rest, 0, _SICI_SEAM**2, lambda t: (t - zero**2) / mp.ci(mp.sqrt(t)))


def _sici_far(is_f: bool, _: int) -> Problem:
    def excess(t: mpf) -> mpf:
        x = 1 / t - _SICI_SHIFT
        both = mp.expj(-x) * mp.e1(-1j * x)  # g + i f, DLMF 6.7.13-14
        return (both.imag * x - 1) / t**2 if is_f else both.real * x / t

    top = mpf(1) / (_SICI_SEAM + _SICI_SHIFT)
    return Problem(excess, 0, top, lambda t: t**2 if is_f else t, 0.125)


def _fresnel_near(is_sine: bool, _: int) -> Problem:
    def reduced(t: mpf) -> mpf:
        x = mp.root(t, 4)
        return mp.fresnels(x) / x**3 if is_sine else mp.fresnelc(x) / x

    return Problem(reduced, 0, _FRESNEL_SEAM**4, lambda t: 1 / reduced(t))


def _fresnel_far(is_f: bool, _: int) -> Problem:
    def scaled(t: mpf) -> mpf:
        square = 1 / t - _FRESNEL_SHIFT
        x = mp.sqrt(square)
        # g + i f, DLMF 7.5.10
        both = (1 + 1j) / 2 * mp.expjpi(-square / 2) * mp.erfc(mp.sqrt(mp.pi) / 2 * (1 - 1j) * x)
        return both.imag * x if is_f else both.real * x / t

    top = 1 / (_FRESNEL_SEAM**2 + _FRESNEL_SHIFT)
    return Problem(scaled, 0, top, lambda t: 2 * mp.sqrt(t) * (1 if is_f else t) + 0.01, 0.125)


def sections() -> Iterator[str]:
    yield emit.constant("kSiciSeam", lambda _: mpf(_SICI_SEAM))
    yield emit.constant("kSiciShift", lambda _: mpf(_SICI_SHIFT))
    yield emit.constant("kCiZero", lambda _: _ci_zero())
    yield emit.constant("kCiOffset", lambda bits: mp.ci(round_to(_ci_zero(), bits)))
    yield emit.polynomial("si_near", "(Si(x) - x) / x^3 at t = x^2", _si_near)
    meaning = "(Ci(x) - log(x / z)) / (t - z^2) at t = x^2, z its first zero"
    yield emit.polynomial("ci_near", meaning, _ci_near)
    at = "at t = 1 / (x + kSiciShift)"
    yield emit.polynomial("sici_f", f"(x f(x) - 1) / t^2 {at}", partial(_sici_far, True))
    yield emit.polynomial("sici_g", f"x g(x) / t {at}", partial(_sici_far, False))
    yield emit.constant("kFresnelSeam", lambda _: _FRESNEL_SEAM)
    yield emit.constant("kFresnelShift", lambda _: mpf(_FRESNEL_SHIFT))
    yield emit.polynomial("fresnel_s_near", "S(x) / x^3 at t = x^4", partial(_fresnel_near, True))
    yield emit.polynomial("fresnel_c_near", "C(x) / x at t = x^4", partial(_fresnel_near, False))
    at = "at t = 1 / (x^2 + kFresnelShift)"
    yield emit.polynomial("fresnel_f", f"x f(x) {at}", partial(_fresnel_far, True))
    yield emit.polynomial("fresnel_g", f"x g(x) / t {at}", partial(_fresnel_far, False))
