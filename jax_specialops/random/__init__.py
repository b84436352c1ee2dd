"""Samplers with the signatures of `jax.random`, differentiable in every parameter.

A draw is a quantile of one 64-bit uniform number, so with a fixed key it is a smooth function of
the parameters. It differs from the draw that `jax.random` makes from the same key. `method` is
accepted for that signature's sake: both of its values give the same exact draws.
"""

from collections.abc import Sequence
from typing import Any

from jax import Array
from jax.typing import ArrayLike, DTypeLike

from jax_specialops._pickles import publish
from jax_specialops.random import _draws
from jax_specialops.random._call import sample

__all__ = ["beta", "chisquare", "dirichlet", "gamma", "loggamma", "t"]


def gamma(
    key: ArrayLike,
    a: ArrayLike,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    *,
    method: str = "exact",
    out_sharding: Any = None,
) -> Array:
    """Gamma draws with shape `a` and rate 1.

    At `a = 0` they are 0, and for `a < 0` NaN. Below a shape of about 0.1 some float32 draws
    underflow to 0, and `loggamma` is the one to use.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> mean = lambda a: so.random.gamma(jax.random.key(0), a, (100_000,)).mean()
        >>> print(f"{mean(2.5):.1f} {jax.grad(mean)(2.5):.1f}")
        2.5 1.0
    """
    return sample(_draws.gamma, key, shape, dtype, out_sharding, method, a=a)


def loggamma(
    key: ArrayLike,
    a: ArrayLike,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    *,
    method: str = "exact",
    out_sharding: Any = None,
) -> Array:
    """The logarithms of `gamma`'s draws, finite where those underflow.

    At `a = 0` they are -inf, and for `a < 0` NaN.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{so.random.loggamma(jax.random.key(0), 1e-4, (100_000,)).mean():.0e}")
        -1e+04
    """
    return sample(_draws.loggamma, key, shape, dtype, out_sharding, method, a=a)


def chisquare(
    key: ArrayLike,
    df: ArrayLike,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    *,
    method: str = "exact",
    out_sharding: Any = None,
) -> Array:
    """Chi-square draws with `df` degrees of freedom.

    They are twice `gamma`'s draws at `a = df / 2`.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{so.random.chisquare(jax.random.key(0), 3.0, (100_000,)).mean():.1f}")
        3.0
    """
    return sample(_draws.chisquare, key, shape, dtype, out_sharding, method, df=df)


def beta(
    key: ArrayLike,
    a: ArrayLike,
    b: ArrayLike,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    *,
    method: str = "exact",
    out_sharding: Any = None,
) -> Array:
    """Beta draws with shapes `a` and `b`.

    They are NaN unless both shapes are positive. Tiny shapes put most draws so near an end that
    they round to 0 or 1.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{so.random.beta(jax.random.key(0), 1.0, 3.0, (100_000,)).mean():.2f}")
        0.25
    """
    return sample(_draws.beta, key, shape, dtype, out_sharding, method, a=a, b=b)


def dirichlet(
    key: ArrayLike,
    alpha: ArrayLike,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    *,
    out_sharding: Any = None,
) -> Array:
    """Dirichlet draws, with the concentrations along the last axis of `alpha`.

    The result's shape is `shape` followed by that axis. A component with `alpha = 0` is 0. A
    negative concentration, or none that is positive, makes the whole draw NaN.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> alpha = jax.numpy.array([1.0, 4.0])
        >>> print(f"{so.random.dirichlet(jax.random.key(0), alpha, (100_000,))[:, 1].mean():.2f}")
        0.80
    """
    return sample(_draws.dirichlet, key, shape, dtype, out_sharding, event_rank=1, alpha=alpha)


def t(
    key: ArrayLike,
    df: ArrayLike,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    *,
    out_sharding: Any = None,
) -> Array:
    """Student's t draws with `df` degrees of freedom.

    At `df = inf` they are normal, and for `df <= 0` NaN. A draw beyond the largest number of the
    dtype is that number, and has gradient 0.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{so.random.t(jax.random.key(0), 12.0, (100_000,)).var():.1f}")
        1.2
    """
    return sample(_draws.t, key, shape, dtype, out_sharding, df=df)


publish(__name__, __all__)
