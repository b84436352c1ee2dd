"""The beta-binomial law."""

from typing import Any

import jax.numpy as jnp
from jax import Array

from jax_specialops._core.quotient import quotient
from jax_specialops.random._draws import beta_with_logs
from jax_specialops.random._noise import Noise
from jax_specialops.stats import _declarations as kernels
from jax_specialops.stats._counts import Count
from jax_specialops.stats._law import End
from jax_specialops.stats._laws.binom import Trials
from jax_specialops.stats._logarithms import log_quotient
from jax_specialops.stats._tails import Tail


class BetaBinomial(Trials):
    """The successes in n trials, whose probability is a beta variable of shapes a and b."""

    a: Array
    b: Array

    @property
    def is_valid(self) -> Array:
        return self.has_whole_n & (self.a > 0) & (self.b > 0) & (self.a + self.b < jnp.inf)

    def log_mass(self, k: Array) -> Array:
        return kernels.betabinom_logpmf(k, self.n, self.a, self.b)

    def tail(self, k: Count, tail: Tail) -> Array:
        count = k.value if self.n.dtype.kind == "f" else k.as_integer(jnp.int32)
        return tail.from_own_log(
            kernels.betabinom_log_tail(count, self.n, self.a, self.b, upper=float(tail.is_upper))
        )

    def draw(self, noise: Noise, dtype: Any) -> Array:
        p, q = beta_with_logs(noise, self.a, self.b)
        return self.split(noise.ahead(2), dtype, p.value, q.value)

    def log_step(self, k: Count) -> Array:
        failures = self.last - k
        of_a = log_quotient(k.value + self.a, (k + 1).value, self.a - 1)
        return of_a - log_quotient(failures - 1 + self.b, failures, self.b - 1)

    def mean(self) -> End:
        return self.last.value * quotient(self.a, self.a + self.b)

    def variance(self) -> End:
        total = self.a + self.b
        return self.mean() * quotient(self.b, total) * (1 + (self.last.value - 1) / (total + 1))
