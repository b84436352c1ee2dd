"""Fits a polynomial to a function in each cell, and checks it. All of it is in float64.

A polynomial of n terms meets the function at the n zeros of Chebyshev's T_n. It is checked at the
n + 1 extremes of T_n, the ends among them, where a smooth function's error is largest.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import jax.numpy as jnp
import numpy as np
from jax import Array
from numpy.polynomial import chebyshev

from jax_specialops._tabulate.cells import REACH

# The error between the checks, over the worst at them.
_MARGIN = 1.25


class Tolerance(NamedTuple):
    """A polynomial may err by eps (of_value |f| + of_slope |x f'|), its rounding included."""

    of_value: float
    of_slope: float


class Precision(NamedTuple):
    """The first two are as in kernels/runtime/cells.h."""

    terms: int
    # Coefficients are stored times this, so that they do not underflow before their sum does.
    gain: float
    strict: Tolerance
    loose: Tolerance
    derivative: Tolerance


# Each is within the bound of docs/accuracy.md: for one argument, for several, and for a partial.
PRECISIONS = {
    np.dtype(np.float32): Precision(
        8, 2.0**32, Tolerance(2, 0), Tolerance(5, 0.5), Tolerance(16, 8)
    ),
    np.dtype(np.float64): Precision(
        12, 2.0**64, Tolerance(6, 0), Tolerance(24, 2), Tolerance(512, 256)
    ),
}


def offsets(terms: int) -> np.ndarray:
    """The zeros and extremes in turn.

    They have few enough bits that adding a center is exact, and too many to keep time with a
    periodic function.
    """
    exact = np.cos(np.linspace(np.pi, 0, 2 * terms + 1)) * REACH * (1 + np.pi * 2**-16)
    return np.round(exact * 2**36) / 2**36


@cache
def _matrices(terms: int) -> tuple[np.ndarray, np.ndarray]:
    """From the samples to the series, its errors and its slopes; and from the series to powers."""
    points, identity = offsets(terms), np.eye(2 * terms + 1)
    basis = chebyshev.chebvander(points, terms - 1)
    series = np.linalg.solve(basis[1::2], identity[1::2])
    errors = (basis @ series - identity)[::2]
    slopes = chebyshev.chebvander(points, terms - 2) @ chebyshev.chebder(series)
    powers = [np.pad(chebyshev.cheb2poly([0] * k + [1]), (0, terms - 1 - k)) for k in range(terms)]
    return np.concatenate([series, errors, slopes]), np.transpose(powers)


def _times(matrix: np.ndarray, rows: Array) -> Array:
    """So small a product is not worth starting cuBLAS."""
    return (rows[:, None] * matrix.T.reshape(*matrix.T.shape, *[1] * (rows.ndim - 1))).sum(0)


def _least_between(rows: Array) -> Array:
    """The least size from each row to the next."""
    before, after = rows[:-1], rows[1:]
    return jnp.where((before < 0) == (after < 0), jnp.minimum(abs(before), abs(after)), 0)


def coefficients(
    samples: Array,
    x_in_half_widths: Array,
    tolerances: Sequence[Tolerance],
    dtype: np.dtype,
    is_final: bool,
) -> tuple[Array, Array]:
    """A row for each power of the offset, with NaN where the check fails; and where the function
    is resolved, which it may be though it has a zero or is out of range.

    Args:
        samples: a row for each offset, then an axis over the tolerances' functions.
        x_in_half_widths: |x| over half the cell's width, at the least.
        is_final: whether no further step reads the result.
    """
    info, (terms, gain, *_, derivative) = np.finfo(dtype), PRECISIONS[dtype]
    eps, smallest = float(info.eps), float(info.smallest_subnormal) * gain
    values, (fitting, to_powers) = samples * gain, _matrices(terms)
    middle = values[terms]
    # Without the middle value, a constant is exact and the rest is rounded less.
    series, errors, slopes = jnp.split(_times(fitting, values - middle), [terms, 2 * terms + 1])
    powers = _times(to_powers, series)
    constant, largest = powers[0] + middle, abs(values).max(0)

    misfit = _MARGIN * abs(errors).max(0)
    rounding = eps / 2 * (abs(constant) + 4 * abs(powers[1:]).sum(0))
    of_value, of_slope = np.reshape(np.transpose(tolerances), (2, -1, *[1] * (samples.ndim - 2)))
    # The last rounding takes its half eps of the value.
    sizes = _least_between(values)
    allowed = eps * (of_value - 0.5) * sizes + eps * of_slope * x_in_half_widths * _least_between(
        slopes
    )
    # An error is also lost in underflow, unless it could change the sign.
    allowed = (allowed + jnp.minimum(smallest / 4, sizes / 2)).min(0)
    passes = (misfit + rounding <= allowed) & (allowed < np.inf)
    passes &= largest + rounding / eps < float(info.max)
    # A probability must not round to more than 1.
    passes &= (largest > gain) | (misfit <= gain * (1 + eps / 8) - largest)
    if not is_final:
        # A further step may have a pole at 0 or 1, so only the function itself may round to those.
        least = sizes.min(0)
        passes &= least >= float(info.tiny) * gain
        passes &= (
            (least > gain * (1 - eps / 8)) | (largest < gain * (1 - 0.6 * eps)) | (largest > gain)
        )

    rows = jnp.where(passes, jnp.concatenate([constant[None], powers[1:]]), np.nan)
    # What has underflowed is a zero, which keeps its sign.
    zero = jnp.copysign(smallest / 8, middle) * (np.arange(terms) == 0).reshape(
        -1, *[1] * middle.ndim
    )
    has_underflowed = largest < smallest / 2
    rows = jnp.where(has_underflowed, zero, rows)
    # XLA's max may pass over a NaN.
    is_finite = jnp.isfinite(values).all(0)
    is_resolved = passes | has_underflowed | (misfit <= eps * derivative.of_value * largest)
    return jnp.where(is_finite, rows, np.nan).astype(dtype), is_finite & is_resolved
