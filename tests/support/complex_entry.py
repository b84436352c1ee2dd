"""All that the generic tests know about a function of a complex variable, and its references."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from math import comb, prod

import numpy as np
from flint import acb, arb, ctx

import jax_specialops as so

COMPLEX = {"float32": np.complex64, "float64": np.complex128}
# A difference's step is 2^-_STEP_BITS of the distance over which the function changes.
_STEP_BITS = 60
# Enough for the sum of any float64 number and a step.
_EXACT_BITS = 2400


def log_uniform(rng, low, high, size):
    return np.exp(rng.uniform(np.log(low), np.log(high), size))


def plane(rng, size, smallest=1e-4, largest=300.0):
    """Points at every distance and angle, and many on or beside an axis."""
    modulus = np.where(
        rng.random(size) < 0.5,
        log_uniform(rng, smallest, largest, size),
        log_uniform(rng, 0.3, min(largest, 60), size),
    )
    beside = rng.choice([-1, 1], size) * log_uniform(rng, 1e-8, 0.5, size)
    beside = np.where(rng.random(size) < 0.2, 0, beside)
    on_axis = rng.choice([1, 1j, -1, -1j], size) * (1 + 1j * beside)
    anywhere = np.exp(1j * rng.uniform(-np.pi, np.pi, size))
    z = modulus * np.where(rng.random(size) < 0.5, on_axis, anywhere)
    return np.where(rng.random(size) < 0.5, z, z.conj())


@dataclass(frozen=True, eq=False)
class ComplexEntry:
    name: str
    # (*balls): the function in Arb, without its `decay`.
    formula: Callable
    # (rng, size): arguments from the whole domain, with the seams and other hard places.
    draw: Callable
    options: dict = field(default_factory=dict)
    # "real" or "imag", if the function is the formula times exp(-|that part of z|).
    decay: str = ""
    has_integer_order: bool = False
    # Whether a partial may also err relative to the value, in each argument.
    floors: tuple = (False, False)
    # How many times each allowance it gets, in float32 and in float64.
    multiples: tuple = (2, 2)
    # The function whose conjugate it is at the conjugate point, with that one's options. By
    # default that is the function itself, and () is for one that has none.
    mirror: tuple | None = None
    # (*arguments): where a finite z other than 0 gives no NaN.
    is_defined: Callable = lambda *arguments: True

    def __call__(self, *arguments):
        return getattr(so, self.name)(*arguments, **self.options)

    @property
    def label(self):
        return "-".join([self.name, *(f"{key}={value}" for key, value in self.options.items())])

    def arguments(self, size, dtype, seed=0):
        return self.cast(self.draw(np.random.default_rng(seed), size), dtype)

    def cast(self, arguments, dtype):
        *orders, z = arguments
        order_type = np.int32 if self.has_integer_order else dtype
        return [*(np.asarray(v, order_type) for v in orders), np.asarray(z, COMPLEX[dtype])]

    def moving(self, arguments):
        return list(range(self.has_integer_order, len(arguments)))

    def exact(self, point, wanted):
        """Partials along the real axes, each so many times in each argument, by differences."""
        highest, size = max(map(sum, wanted)), abs(complex(point[-1])) or 1
        bits = 64 + highest * (_STEP_BITS + 2 * int(abs(np.log2(size))))
        # A function that is nearly constant takes more, and an exact zero never has enough.
        for more in (0, 1200):
            balls = self._differences(point, wanted, bits + more)
            if all(ball.rel_accuracy_bits() > 60 for ball in balls):
                break
        return [complex(ball.mid()) for ball in balls]

    def _differences(self, point, wanted, bits):
        *orders, z = map(complex, point)
        unit = min(abs(z), 1) or 1
        # The sign of a zero picks the side of a cut.
        off = arb(np.copysign(unit, z.imag)) * arb(2) ** -bits
        centre = [*map(acb, orders), acb(z.real, z.imag or off)]
        steps = [arb(size) * 2.0**-_STEP_BITS for size in [*[1] * len(orders), unit]]
        side = float(np.copysign(1, getattr(z, self.decay or "real")))

        @cache
        def at(shifts):
            ctx.prec = _EXACT_BITS
            moved = [c + h * s for c, h, s in zip(centre, steps, shifts, strict=True)]
            return self._value(moved, side, bits)

        def partial(counts):
            total = acb(0)
            for taken in product(*(range(n + 1) for n in counts)):
                term = at(tuple(n - 2 * j for n, j in zip(counts, taken, strict=True)))
                ctx.prec = 2 * bits
                total += term * (-1) ** sum(taken) * prod(map(comb, counts, taken))
            return total / prod((2 * h) ** n for n, h in zip(counts, steps, strict=True))

        return list(map(partial, wanted))

    def _value(self, balls, side, bits):
        for doublings in range(9):
            ctx.prec = (bits + 32) << doublings
            ball = self.formula(*balls, **self.options)
            if self.decay:
                ball *= (-side * getattr(balls[-1], self.decay)).exp()
            if ball.rel_accuracy_bits() > bits or ball.abs_upper() < arb(2) ** -5000:
                return ball
        raise ArithmeticError(f"no reference at {balls}")
