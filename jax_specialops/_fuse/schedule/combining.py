"""How the terms of a reduction combine. These serve single elements and whole arrays alike."""

from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import Array, lax

NO_LABEL = np.iinfo(np.int32).max


def _lesser(key: Array, label: Array, next_key: Array, next_label: Array) -> tuple[Array, Array]:
    """A tie, and a second NaN, go to the first."""
    is_next = ((next_key >= key) ^ np.True_) & (key == key)
    return lax.select(is_next, next_key, key), lax.select(is_next, next_label, label)


def label_if_least(key: Array, label: Array, least: Array) -> Array:
    return jnp.where((key == least) | (key != key), label, np.int32(NO_LABEL))


COMBINE: dict[str, Callable[..., Any]] = {
    "add": lax.add,
    "mul": lax.mul,
    "max": lax.max,
    "min": lax.min,
    "argmin": _lesser,
}


def identity(combine: str, dtype: Any) -> Any:
    if combine in ("add", "mul"):
        return int(combine == "mul")
    if np.issubdtype(dtype, np.floating):
        return -np.inf if combine == "max" else np.inf
    return np.iinfo(dtype).min if combine == "max" else np.iinfo(dtype).max


def starts(combine: str, dtypes: list[Any]) -> list[Any]:
    """Of a running reduction. If no key is ever less than the identity, the first is the least."""
    return [identity(combine, dtypes[0]), 0][: len(dtypes)]


def compensated(total: Array, run: Array) -> tuple[Array, Array]:
    """Kahan's sum, and what its rounding lost, with which the next run of terms starts."""
    new = total + run
    lost = (total - new) + run
    # What an infinite total lost is not finite.
    return new, lax.select(lax.is_finite(lost), lost, jnp.zeros_like(lost))
