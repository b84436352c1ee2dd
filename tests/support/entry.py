"""A row of the catalog: all that the generic tests know about one function.

A region is a function of the arguments, as float64 arrays, that tells which points lie in it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import jax
import jax.numpy as jnp
import numpy as np
from mpmath import mpf

import jax_specialops as so
from jax_specialops._core import registry
from jax_specialops._core.primitive import Function
from jax_specialops._core.signature import Kind


def everywhere(*_):
    return np.True_


def nowhere(*_):
    return np.False_


def at_infinity(*arguments):
    return np.isinf(arguments[-1])


def above_zero(*arguments):
    return arguments[-1] > 0


@dataclass(frozen=True)
class Leeway:
    """The contract's exceptions for one function (docs/accuracy.md). The default is none."""

    # How many times each allowance it gets, in float32 and in float64.
    multiples: tuple = (1, 1)
    # Whether a function of one argument has the bound for several.
    counts_as_several: bool = False
    # (value): for each real argument, a size that its partial's error may also be relative to.
    partial_floors: Callable | None = None
    # (dtype, *arguments): an absolute error that the value and the partials may have as well.
    absolute: Callable = lambda dtype, *arguments: 0
    # (dtype, value, *arguments): for each real argument, where its partial has no bound.
    unbounded_partials: Callable | None = None
    # Whether a higher derivative in a parameter may also err relative to the same one without it.
    has_higher_floor: bool = False
    # (*arguments): for a polynomial, its degree n and the w of its allowance for n steps.
    steps: Callable | None = None
    # (x, value): the size of x f''(x) below the entry's `lowest`, where differences cannot find it.
    far_sensitivity: Callable | None = None


@dataclass(frozen=True)
class Scipy:
    """How the function compares with SciPy's of the same name, if there is one."""

    # The region in which SciPy misses a limit, or disagrees with itself: docs/coming-from.md.
    differs: Callable = nowhere
    # The region in which SciPy takes too long.
    is_slow: Callable = nowhere
    # (result, *arguments): SciPy's result in our form.
    adapt: Callable = lambda result, *arguments: result
    # (largest, *point): the true value's sign if its size is past `largest`, or else 0. It settles
    # disputes where the reference cannot.
    overflow: Callable | None = None


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    # (*arguments, **options, order=0): the value or a derivative in the variable, from mpmath.
    reference: Callable
    # Per argument, a range in which the function is smooth and of moderate size.
    ranges: list
    options: dict = field(default_factory=dict)
    # The position of the argument that has derivatives of any order.
    variable: int = -1
    # Whether it has only three, as an order has.
    is_variable_an_order: bool = False
    # Sets the label apart from that of another entry with the same options.
    tag: str = ""
    # Its declaration, if that is not the function's main one. Its first row names its kernel.
    form: Function | None = None
    # For a function with several outputs: which one this is, and the suffix of its own kernel.
    output: int | None = None
    part: str = ""
    # Whether a 16-bit call has a kernel of its own, which computes in float64.
    widens_16_bits: bool = False

    # The region in which the value and the first partials are all defined. Infinities, and the
    # variable's 0, count as edges and are left out anyway.
    domain: Callable = everywhere
    # (dtype, *arguments): the region within the manual's limits on an order or a shape.
    limits: Callable = everywhere
    # (dtype, *arguments): the region in which the error bounds hold, if they stop short of those.
    bounded: Callable = everywhere
    # (counts, *arguments): the same for a second or third derivative, this often in each argument.
    higher_bounded: Callable = everywhere
    # For a function of one argument, an interval on which it never falls.
    increasing: tuple | None = None

    # Values of the variable at which the method changes, or the function is zero.
    landmarks: tuple = ()
    # (draw, is_float32): the curves on which the method changes. See seams.py.
    seams: Callable | None = None
    # The worst points of tools/accuracy/search_errors.py, and faults that it found.
    hard_cases: tuple = ()

    # The function in plain JAX, good to float32's precision when run in float64.
    plain: Callable | None = None
    # The region in which the reference is quick enough for a search. Arb cannot be interrupted.
    searchable: Callable = everywhere
    # That in which it is also smooth, and quick enough for differences in hundreds of digits.
    differenceable: Callable = everywhere

    # The size of its oscillation at x, against which errors in these dtypes are measured.
    envelope: Callable = lambda x: 0
    envelope_dtypes: tuple = ("float64",)
    # Its error bound over that of other functions of one argument.
    slack: int = 1
    # Below this x the bound is the looser one for several arguments, and it has its own test.
    lowest: float = -np.inf
    leeway: Leeway = field(default_factory=Leeway)

    # None if SciPy's function of this name does not take these arguments and options.
    scipy: Scipy | None = field(default_factory=Scipy)
    # Each argument's range in the manual's error plot, if it has one.
    plot: list | None = None

    def __post_init__(self):
        object.__setattr__(self, "variable", self.variable % len(self.ranges))

    def __call__(self, *arguments):
        result = getattr(so, self.name)(*arguments, **self.options)
        return result if self.output is None else result[self.output]

    @property
    def declaration(self):
        return self.form or registry.FUNCTIONS[self.name]

    @property
    def family(self):
        return self.declaration.family

    @property
    def kernel(self):
        if self.form:
            return self.form.sources[0].name
        return f"{self.name}_{self.part}" if self.part else self.name

    @property
    def label(self):
        options = (f"{name}={value}" for name, value in self.options.items())
        return "-".join(filter(None, [self.kernel, self.tag, *options]))

    @property
    def parameters(self):
        return list(self.declaration.arguments)[: len(self.ranges)]

    @property
    def reals(self):
        kinds = self.declaration.arguments
        return tuple(i for i, name in enumerate(self.parameters) if kinds[name] is Kind.REAL)

    def is_held_to_envelope(self, dtype):
        return dtype in self.envelope_dtypes

    def exact(self, *arguments, order=0):
        return self.reference(*(mpf(float(a)) for a in arguments), **self.options, order=order)

    def in_float64(self, *arguments):
        return self.plain(*arguments, **self.options) if self.plain else self(*arguments)

    def arguments(self, shape, dtype=jnp.float32, seed=0):
        """Ordinary arguments; `shape` may be a list with one shape for each."""
        rng = np.random.default_rng(seed)
        shapes = shape if isinstance(shape, list) else [shape] * len(self.ranges)
        return [
            jax.device_put(np.array(rng.uniform(*bounds, size), dtype if i in self.reals else "i4"))
            for i, (bounds, size) in enumerate(zip(self.ranges, shapes, strict=True))
        ]
