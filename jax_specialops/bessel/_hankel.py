"""The Hankel functions, and the forms of J and Y that stay in range at a complex argument."""

from jax import Array
from jax.typing import ArrayLike

from jax_specialops._core.arguments import call
from jax_specialops.bessel import _declarations


def jve(v: ArrayLike, z: ArrayLike) -> Array:
    """`jv` without its exponential growth away from the real axis.

    Definition:
        `jv(v, z) * exp(-abs(z.imag))`. For a real `z` it is `jv`, and is real.

    Domain:
        `|v| <= 1e6` and any complex `z`, with a cut along the negative real axis.

    Edge values:
        - `jve(0, 0j) = 1`, and `jve(v, 0j) = 0` for `v > 0`
        - `jve(v, complex(1, inf)) = 0`

    Derivatives:
        Up to order 16 in `z`, each with up to three more in `v`. It is not holomorphic, and has a
        kink along the real axis, where the sign of `z.imag` picks the side.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.jve(2.5, 3 + 1000j):.5f}")
        0.00753+0.01007j
    """
    return call(_declarations.jve, v, z)


def yve(v: ArrayLike, z: ArrayLike) -> Array:
    """`yv` without its exponential growth away from the real axis.

    Definition:
        `yv(v, z) * exp(-abs(z.imag))`. For a real `z` it is `yv`, and is real.

    Domain:
        `|v| <= 1e6` and any complex `z`, with a cut along the negative real axis.

    Edge values:
        - `yve(v, 0j) = -inf` for `v >= 0`
        - `yve(v, complex(1, inf)) = 0`

    Derivatives:
        As for `jve`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.yve(2.5, 3 + 1000j):.5f}")
        -0.01007+0.00753j
    """
    return call(_declarations.yve, v, z)


def jv_ratio(v: ArrayLike, z: ArrayLike) -> Array:
    """The ratio of `jv` at neighbouring orders, finite where both overflow or underflow.

    Definition:
        `jv(v + 1, z) / jv(v, z)`, an odd function of `z` with no cut. The logarithmic derivative of
        `z * spherical_jn(n, z)`, which Mie's series needs, is `(n + 1) / z - jv_ratio(n + 0.5, z)`.

    Domain:
        `-1 <= v <= 1e6`, and any real or complex `z`. Its poles are real.

    Edge values:
        - `jv_ratio(v, 0) = 0` for `v > -1`, and `jv_ratio(-1, 0) = -inf`
        - `jv_ratio(-0.5, z) = tan(z)`
        - `jv_ratio(v, complex(1, ±inf)) = ±1j` and `jv_ratio(v, ±inf) = nan`
        - `jv_ratio(v, z) = nan` for `v < -1`

    Derivatives:
        Up to order 16 in `z`, each with up to three more in `v`.
        `d/dz = 1 + jv_ratio(v, z)**2 - (2 * v + 1) / z * jv_ratio(v, z)`, computed so that it does
        not cancel.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.jv_ratio(500.0, 2.0):.6f} {so.jv_ratio(2.5, 3 + 1000j):.5f}")
        0.001996 0.00001+0.99700j
    """
    return call(_declarations.jv_ratio, v, z)


def hankel1(v: ArrayLike, z: ArrayLike) -> Array:
    """The Hankel function of the first kind, an outgoing wave.

    Definition:
        `jv(v, z) + 1j * yv(v, z)`, without the cancellation of that sum above the real axis. The
        result is complex, for a real `z` too.

    Domain:
        `|v| <= 1e6` and any real or complex `z`, with a cut along the negative real axis. A
        negative real number lies above the cut.

    Edge values:
        - `hankel1(0, 0) = complex(1, -inf)`
        - `hankel1(v, inf) = 0` and `hankel1(v, complex(1, inf)) = 0`

    Derivatives:
        Up to order 16 in `z`, each with up to three more in `v`.
        `d/dz = (hankel1(v - 1, z) - hankel1(v + 1, z)) / 2`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.hankel1(2.5, 3.0):.5f}")
        0.41271-0.36904j
    """
    return call(_declarations.hankel1, v, z)


def hankel2(v: ArrayLike, z: ArrayLike) -> Array:
    """The Hankel function of the second kind, an incoming wave.

    Definition:
        `jv(v, z) - 1j * yv(v, z)`, without the cancellation of that sum below the real axis. The
        result is complex, for a real `z` too.

    Domain:
        As for `hankel1`.

    Edge values:
        - `hankel2(0, 0) = complex(1, inf)`
        - `hankel2(v, inf) = 0` and `hankel2(v, complex(1, -inf)) = 0`

    Derivatives:
        Up to order 16 in `z`, each with up to three more in `v`.
        `d/dz = (hankel2(v - 1, z) - hankel2(v + 1, z)) / 2`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.hankel2(2.5, 3.0):.5f}")
        0.41271+0.36904j
    """
    return call(_declarations.hankel2, v, z)


def hankel1e(v: ArrayLike, z: ArrayLike) -> Array:
    """`hankel1` without its exponential factor.

    Definition:
        `hankel1(v, z) * exp(-1j * z)`.

    Domain:
        As for `hankel1`.

    Edge values:
        - `hankel1e(0, 0) = complex(1, -inf)`
        - `hankel1e(v, inf) = 0` and `hankel1e(v, complex(1, ±inf)) = 0`

    Derivatives:
        Up to order 16 in `z`, each with up to three more in `v`.
        `d/dz = (v / z - 1j) * hankel1e(v, z) - hankel1e(v + 1, z)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.hankel1e(2.5, 3 + 1000j):.5f}")
        0.01787+0.01792j
    """
    return call(_declarations.hankel1e, v, z)


def hankel2e(v: ArrayLike, z: ArrayLike) -> Array:
    """`hankel2` without its exponential factor.

    Definition:
        `hankel2(v, z) * exp(1j * z)`.

    Domain:
        As for `hankel1`.

    Edge values:
        - `hankel2e(0, 0) = complex(1, inf)`
        - `hankel2e(v, inf) = 0` and `hankel2e(v, complex(1, ±inf)) = 0`

    Derivatives:
        Up to order 16 in `z`, each with up to three more in `v`.
        `d/dz = (v / z + 1j) * hankel2e(v, z) - hankel2e(v + 1, z)`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.hankel2e(2.5, 3 - 1000j):.5f}")
        0.01787-0.01792j
    """
    return call(_declarations.hankel2e, v, z)


def hankel1_ratio(v: ArrayLike, z: ArrayLike) -> Array:
    """The ratio of `hankel1` at neighbouring orders, finite where both overflow or underflow.

    Definition:
        `hankel1(v + 1, z) / hankel1(v, z)`. The logarithmic derivative of
        `z * spherical_hankel1(n, z)` is `(n + 1) / z - hankel1_ratio(n + 0.5, z)`.

    Domain:
        As for `hankel1`. Its poles lie below the real axis.

    Edge values:
        - `hankel1_ratio(-0.5, z) = -1j` and `hankel1_ratio(v, inf) = -1j`
        - `hankel1_ratio(v, 0) = inf` for `v > -0.5`

    Derivatives:
        Up to order 16 in `z`, each with up to three more in `v`.
        `d/dz = 1 + hankel1_ratio(v, z)**2 - (2 * v + 1) / z * hankel1_ratio(v, z)`, computed so
        that it does not cancel.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.hankel1_ratio(1039.5, 133 + 1j):.3f}")
        15.566-0.118j
    """
    return call(_declarations.hankel1_ratio, v, z)


def hankel2_ratio(v: ArrayLike, z: ArrayLike) -> Array:
    """The ratio of `hankel2` at neighbouring orders, finite where both overflow or underflow.

    Definition:
        `hankel2(v + 1, z) / hankel2(v, z)`.

    Domain:
        As for `hankel1`. Its poles lie above the real axis.

    Edge values:
        - `hankel2_ratio(-0.5, z) = 1j` and `hankel2_ratio(v, inf) = 1j`
        - `hankel2_ratio(v, 0) = inf` for `v > -0.5`

    Derivatives:
        As for `hankel1_ratio`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.hankel2_ratio(1039.5, 133 - 1j):.3f}")
        15.566+0.118j
    """
    return call(_declarations.hankel2_ratio, v, z)


def spherical_hankel1(n: ArrayLike, z: ArrayLike, derivative: bool = False) -> Array:
    """The spherical Hankel function of the first kind, an outgoing spherical wave.

    Definition:
        `spherical_jn(n, z) + 1j * spherical_yn(n, z)`, without the cancellation of that sum above
        the real axis. It is `-1j * exp(1j * z) / z` at order 0.

    Domain:
        An integer `n` with `0 <= n <= 1e6`, and any real or complex `z`.

    Edge values:
        - `spherical_hankel1(0, 0) = complex(1, -inf)`
        - `spherical_hankel1(n, inf) = 0` for `n >= 0`

    Derivatives:
        Up to order 16 in `z`, and none in `n`. `derivative=True` returns the first.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.spherical_hankel1(1, 10 + 10j):.4e}")
        3.3301e-06-5.4627e-07j
    """
    return call(_declarations.spherical_hankel1, n, z, derivative=derivative)


def spherical_hankel2(n: ArrayLike, z: ArrayLike, derivative: bool = False) -> Array:
    """The spherical Hankel function of the second kind, an incoming spherical wave.

    Definition:
        `spherical_jn(n, z) - 1j * spherical_yn(n, z)`, without the cancellation of that sum below
        the real axis.

    Domain:
        As for `spherical_hankel1`.

    Edge values:
        - `spherical_hankel2(0, 0) = complex(1, inf)`
        - `spherical_hankel2(n, inf) = 0` for `n >= 0`

    Derivatives:
        As for `spherical_hankel1`.

    Example:
        >>> import jax_specialops as so
        >>> print(f"{so.spherical_hankel2(2, 3.0):.5f}")
        0.29864+0.26704j
    """
    return call(_declarations.spherical_hankel2, n, z, derivative=derivative)
