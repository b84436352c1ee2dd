"""Exact samplers with the signatures of `jax.random`.

With a fixed key a continuous draw is a smooth function of its parameters, and is differentiable in
each. A draw differs from the draw that `jax.random` makes from the same key. `method` is
accepted for that signature's sake: both of its values give the same exact draws.
"""

from collections.abc import Sequence
from typing import Any

import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike, DTypeLike

from jax_specialops._pickles import publish
from jax_specialops.random import _counts, _directions, _draws
from jax_specialops.random._call import sample

__all__ = [
    "beta",
    "binomial",
    "chisquare",
    "dirichlet",
    "gamma",
    "loggamma",
    "multinomial",
    "negative_binomial",
    "poisson",
    "t",
    "vonmises",
    "vonmises_fisher",
]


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
    return sample(_draws.dirichlet, key, shape, dtype, out_sharding, vector="alpha", alpha=alpha)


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


def poisson(
    key: ArrayLike,
    lam: ArrayLike,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    *,
    method: str = "exact",
    out_sharding: Any = None,
) -> Array:
    """Poisson draws with the mean `lam`, as integers.

    They are -1 where the mean is negative or NaN. A draw that the dtype cannot hold is its largest
    number. With a fixed key, a draw never falls as the mean rises.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{(so.random.poisson(jax.random.key(0), 1e9, (100_000,)) - 10**9).var():.1e}")
        1.0e+09
    """
    return sample(_counts.poisson, key, shape, dtype, out_sharding, method, (int,), lam=lam)


def binomial(
    key: ArrayLike,
    n: ArrayLike,
    p: ArrayLike,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
) -> Array:
    """The successes in `floor(n)` trials, each of probability `p`.

    As in JAX they are floats, and NaN where a parameter is invalid. An integer dtype is accepted
    too, and has -1 there. With an int32 `n`, that keeps every digit of a count past 2**24.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{so.random.binomial(jax.random.key(0), 10**9, 2e-9, (100_000,)).mean():.1f}")
        2.0
    """
    return sample(_counts.binomial, key, shape, dtype, kinds=(float, int), n=n, p=p)


def multinomial(
    key: ArrayLike,
    n: ArrayLike,
    p: ArrayLike,
    *,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    unroll: int | bool = 1,
) -> Array:
    """How `floor(n)` trials fall among the outcomes along the last axis of `p`.

    The probabilities are divided by their sum. As in JAX, `shape` includes that axis. The dtype and
    an invalid draw are as for `binomial`. `unroll` has no effect, since there is no loop.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> p = jax.numpy.array([0.2, 0.3, 0.5])
        >>> counts = so.random.multinomial(jax.random.key(0), 10, p, shape=(100_000, 3))
        >>> print(f"{counts[:, 1].mean():.1f}")
        3.0
    """
    if shape is not None:
        if not len(shape) or jnp.shape(p)[-1:] not in (tuple(shape[-1:]), (1,)):
            raise ValueError(
                f"random.multinomial: shape must end in the last axis of p {jnp.shape(p)}; "
                f"got {shape}"
            )
        shape, p = shape[:-1], jnp.broadcast_to(p, (*jnp.shape(p)[:-1], shape[-1]))
    return sample(_counts.multinomial, key, shape, dtype, kinds=(float, int), vector="p", n=n, p=p)


def negative_binomial(
    key: ArrayLike,
    n: ArrayLike,
    p: ArrayLike,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    *,
    out_sharding: Any = None,
) -> Array:
    """The failures before success number `n`, in trials of probability `p`, as in NumPy.

    `n` need not be whole. The draws are integers as those of `poisson` are, and -1 unless
    `0 <= n < inf` and `0 < p <= 1`.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> failures = so.random.negative_binomial(jax.random.key(0), 3, 0.6, (100_000,))
        >>> print(f"{failures.mean():.1f}")
        2.0
    """
    return sample(
        _counts.negative_binomial, key, shape, dtype, out_sharding, kinds=(int,), n=n, p=p
    )


def vonmises(
    key: ArrayLike,
    kappa: ArrayLike,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    *,
    out_sharding: Any = None,
) -> Array:
    """Von Mises angles about 0 with the concentration `kappa`, in [-pi, pi].

    At `kappa = 0` they are uniform, at `kappa = inf` 0, and for `kappa < 0` NaN.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> print(f"{so.random.vonmises(jax.random.key(0), 1e8, (100_000,)).std():.1e}")
        1.0e-04
    """
    return sample(_directions.vonmises, key, shape, dtype, out_sharding, kappa=kappa)


def vonmises_fisher(
    key: ArrayLike,
    mean_direction: ArrayLike,
    kappa: ArrayLike,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    *,
    out_sharding: Any = None,
) -> Array:
    """Von Mises-Fisher unit vectors, about the direction along the last axis of `mean_direction`.

    That has two components or more, and any length but 0. The result's shape is `shape` followed by
    that axis. At `kappa = 0` the draws are uniform on the sphere, and for `kappa < 0` NaN.

    Example:
        >>> import jax
        >>> import jax_specialops as so
        >>> north = jax.numpy.array([0.0, 0.0, 1.0])
        >>> x = so.random.vonmises_fisher(jax.random.key(0), north, 10.0, (100_000,))
        >>> print(f"{x[:, 2].mean():.2f}")
        0.90
    """
    if jnp.shape(mean_direction)[-1:] in ((0,), (1,)):
        raise ValueError(
            "random.vonmises_fisher: mean_direction must have at least two components; got the "
            f"shape {jnp.shape(mean_direction)}"
        )
    return sample(
        _directions.vonmises_fisher,
        key,
        shape,
        dtype,
        out_sharding,
        vector="mean_direction",
        mean_direction=mean_direction,
        kappa=kappa,
    )


publish(__name__, __all__)
