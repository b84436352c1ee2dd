"""The catalog's rows for the activations."""

import math
from functools import partial

import jax
import jax.numpy as jnp
import jax.scipy.special
import numpy as np
from functions.activations import references
from support.entry import Entry


def _plain_logit(x, eps=None):
    nearer = jnp.minimum(x, 1 - x)
    nearer = nearer if eps is None else jnp.maximum(nearer, eps)
    return jnp.sign(x - 0.5) * (jnp.log1p(-nearer) - jnp.log(nearer))


def _plain_exp(x, clip=16):
    return jnp.exp(jnp.clip(x, -clip, clip))


def _plain_log(x, floor=1e-9):
    return jnp.log(jnp.maximum(x, floor))


def _plain_sigmoid(x, clip=16):
    return jax.nn.sigmoid(jnp.clip(x, -clip, clip))


def _plain_log1mexp(x):
    return jnp.where(x < 1, jnp.log(-jnp.expm1(-x)), jnp.log1p(-jnp.exp(-x)))


def _plain_softplus_inverse(y):
    return y + _plain_log1mexp(y)


def _gated(gate):
    return lambda x, **options: jnp.maximum(x, -1e4) * gate(x, **options)


def _gelu_gate(x, approximate=True):
    if approximate:
        return jax.nn.sigmoid(math.sqrt(8 / math.pi) * (x + 0.044715 * x**3))
    return jax.scipy.special.erfc(-x / math.sqrt(2)) / 2


_EXP_LANDMARKS = (0.35, -0.35, 16, -16, -87.3365, 88.7228, -708.396, 709.782)
_LOG_EXPM1_LANDMARKS = (0.3466, 0.5596, math.log(2), 0.9163, 1.3863, 40, 87.3365, 708.396)
# The zeros of the slopes, and where a gate opens, or its result underflows, or it shuts.
_GATE_LANDMARKS = (-1.2784645, -1.1924312, 21, 40, 42, -88, -91.85, -100, -710, -714.9, -720)
_GELU_LANDMARKS = (-0.7524614, -0.7517915, 5.54, 7.35, -10.1, -13.1, -14.5, -21.15, -37.6, -39)


_rising = partial(Entry, increasing=(-math.inf, math.inf))
_clipped = partial(_rising, differenceable=lambda x: abs(x) != 16)
_exp = partial(_clipped, "clipped_exp", references.clipped_exp, plain=_plain_exp)
_log = partial(_rising, "clipped_log", references.clipped_log, plain=_plain_log)
_sigmoid = partial(_clipped, "clipped_sigmoid", references.clipped_sigmoid, plain=_plain_sigmoid)
_logit = partial(
    Entry,
    "logit",
    references.logit,
    domain=lambda x: (x > 0) & (x < 1),
    increasing=(-math.inf, 1),
    plain=_plain_logit,
)
_gate = partial(Entry, ranges=[(-6, 6)], landmarks=_GATE_LANDMARKS, increasing=(-0.7, math.inf))
_gelu = partial(_gate, "gelu", references.gelu, landmarks=_GELU_LANDMARKS, plain=_gated(_gelu_gate))
_of_positive = partial(
    Entry,
    ranges=[(0.05, 8)],
    domain=lambda x: x > 0,
    increasing=(0, math.inf),
    landmarks=_LOG_EXPM1_LANDMARKS,
)

ENTRIES = [
    _rising(
        "softplus",
        references.softplus,
        [(-8, 8)],
        landmarks=_EXP_LANDMARKS,
        plain=lambda x: jnp.logaddexp(x, 0),
        plot=[(-80, 40)],
    ),
    Entry(
        "softplus",
        references.softplus,
        [(-4, 4), (0.5, 3)],
        variable=0,
        tag="beta",
        domain=lambda x, beta: beta != 0,
        scipy=None,
    ),
    _logit([(0.05, 0.95)], landmarks=(0.4, 0.5, 0.6, 1), plot=[(0, 1)]),
    _logit([(0.05, 0.95)], {"eps": 1e-6}, landmarks=(1e-6, 0.5, 1 - 1e-6), scipy=None),
    _exp([(-4, 4)], landmarks=_EXP_LANDMARKS),
    _exp([(-4, 4)], {"clip": math.inf}, landmarks=_EXP_LANDMARKS),
    _log([(0.1, 9)], landmarks=(1e-9, 0.75, 1, 1.5)),
    _log([(0.1, 9)], {"floor": 1e-300}, landmarks=(1,)),
    _sigmoid([(-8, 8)], landmarks=_EXP_LANDMARKS),
    _sigmoid([(-8, 8)], {"clip": math.inf}, landmarks=(*_EXP_LANDMARKS, 40)),
    _rising("tanh", references.tanh, [(-4, 4)], landmarks=(0.1733, 9.02, 19.07), plain=jnp.tanh),
    Entry(
        "maximum",
        references.maximum,
        [(-4, 4), (-4, 4)],
        variable=0,
        differenceable=lambda x, y: x != y,
    ),
    _rising("expit", references.expit, [(-8, 8)], landmarks=_EXP_LANDMARKS, plain=jax.nn.sigmoid),
    _rising(
        "log_expit",
        references.log_expit,
        [(-8, 8)],
        landmarks=(*_EXP_LANDMARKS, 87.3365, 708.396),
        plain=lambda x: -jnp.logaddexp(-x, 0),
    ),
    _of_positive("log1mexp", references.log1mexp, plain=_plain_log1mexp),
    _of_positive("softplus_inverse", references.softplus_inverse, plain=_plain_softplus_inverse),
    Entry(
        "softplus_inverse",
        references.softplus_inverse,
        [(0.05, 4), (0.5, 3)],
        variable=0,
        tag="beta",
        domain=lambda y, beta: np.sign(y) * np.sign(beta) > 0,
    ),
    _gate("silu", references.silu, plain=_gated(jax.nn.sigmoid)),
    _gate("mish", references.mish, plain=_gated(lambda x: jnp.tanh(jnp.logaddexp(x, 0)))),
    _gelu(),
    _gelu(options={"approximate": False}),
]
