"""Find a slight overdispersion in counts of tens of millions, in float32.

The usual formula for a log mass subtracts terms of the order of 1e8, and leaves only noise. The
counts are int32, and most of them have no float32.
"""

import jax
import jax.numpy as jnp
import numpy as np
from jax.scipy.stats import poisson

from jax_specialops import stats

MEAN, CONCENTRATION, DAYS = 3e7, 2e7, 5000


def main() -> None:
    counts = stats.nbinom2.rvs(jax.random.key(0), MEAN, CONCENTRATION, size=DAYS)
    ours, usual = (law.logpmf(counts, MEAN).mean() for law in (stats.poisson, poisson))
    print(f"mean Poisson log mass: {ours:.3f}, and by the usual formula {usual:.3f}")

    def loss(log_r: jax.Array) -> jax.Array:
        return -stats.nbinom2.logpmf(counts, MEAN, jnp.exp(log_r)).sum()

    slope, curvature = jax.jit(jax.grad(loss)), jax.jit(jax.hessian(loss))
    log_r = jnp.log(MEAN)
    for _ in range(10):
        log_r -= slope(log_r) / curvature(log_r)
    error = curvature(log_r) ** -0.5
    print(f"concentration: true {CONCENTRATION:.3g}, estimated {jnp.exp(log_r):.3g} +- {error:.1%}")
    surprise = stats.poisson.logsf(counts.max() - 1, MEAN)
    print(f"under Poisson's law the largest count has the log tail {surprise:.1f}")
    if not abs(log_r - np.log(CONCENTRATION)) < 3.5 * error < 0.2:
        raise SystemExit("the estimate is not within its standard errors of the truth")


if __name__ == "__main__":
    main()
