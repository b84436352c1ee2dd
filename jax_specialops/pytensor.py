"""Importing this makes our functions the JAX lowerings of PyTensor's special functions.

It needs the `pytensor` extra: `pip install ".[pytensor]"`. The other back ends do not change.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax.numpy as jnp
from jax import Array
from pytensor import scalar as ops
from pytensor.link.jax.dispatch import jax_funcify

import jax_specialops as so

# The rest, such as erf and the sigmoid, stay plain JAX, which XLA fuses.
_LOWERINGS: dict[type, Callable[..., Array]] = {
    ops.BetaInc: so.betainc,
    ops.BetaIncInv: so.betaincinv,
    ops.Erfcinv: so.erfcinv,
    ops.Erfcx: so.erfcx,
    ops.Erfinv: so.erfinv,
    ops.Gamma: so.gamma,
    ops.GammaInc: so.gammainc,
    ops.GammaIncC: so.gammaincc,
    ops.GammaIncCInv: so.gammainccinv,
    ops.GammaIncInv: so.gammaincinv,
    ops.GammaLn: so.gammaln,
    ops.Hyp2F1: so.hyp2f1,
    ops.I0: so.i0,
    ops.I1: so.i1,
    ops.Ive: so.ive,
    ops.J0: so.j0,
    ops.J1: so.j1,
    ops.Jv: so.jv,
    ops.Kve: so.kve,
    ops.NdtriExp: so.ndtri_exp,
    ops.Owens_t: so.owens_t,
    ops.PolyGamma: lambda n, x: so.polygamma(n.astype(int), x),
    ops.Psi: so.digamma,
    ops.TriGamma: partial(so.polygamma, 1),
}


def _lower(function: Callable[..., Array], _: Any, node: Any, **__: Any) -> Callable[..., Array]:
    # PyTensor keeps a constant in the narrowest type that holds it, and promotes by its own rules.
    dtype = jnp.result_type(node.outputs[0].dtype)
    return lambda *operands: function(*(jnp.asarray(x, dtype) for x in operands))


for _op, _function in _LOWERINGS.items():
    jax_funcify.register(_op, partial(_lower, _function))
