"""Fit the Cox-Ingersoll-Ross model of interest rates, and price a bond option, in float32.

The rate follows dr = speed (level - r) dt + volatility sqrt(r) dW, so a week later it is a scaled
noncentral chi-square variable. The noncentrality is in the thousands, where the first hundred
terms of the usual series are all negligible. The option's price is a difference of two such cdfs
(Cox, Ingersoll and Ross, 1985), and its sensitivities are their gradients.
"""

import jax
import jax.numpy as jnp
import numpy as np
from scipy.optimize import minimize

from jax_specialops import stats

TRUTH = {"speed": 0.5, "level": 0.05, "volatility": 0.08}
WEEK, WEEKS = 1 / 52, 60 * 52
# A call, after one year, on a bond that pays 100 after five.
EXPIRY, MATURITY, FACE, STRIKE, RATE_TODAY = 1.0, 5.0, 100.0, 80.0, 0.04


def later_rate(p: jax.Array, rate: jax.Array, time: float) -> stats.ContinuousDistribution:
    speed, level, volatility = p
    scale = -(volatility**2) * jnp.expm1(-speed * time) / (4 * speed)
    df = 4 * speed * level / volatility**2
    return stats.ncx2(df, rate * jnp.exp(-speed * time) / scale, scale=scale)


def bond(p: jax.Array, time: float) -> tuple[jax.Array, jax.Array]:
    """A bond that pays 1 after this time is worth `exp(first - second * rate)`."""
    speed, level, volatility = p
    root = jnp.sqrt(speed**2 + 2 * volatility**2)
    duration = 2 / (root + speed + 2 * root / jnp.expm1(root * time))
    excess = 2 * volatility**2 / (root + speed)  # root - speed
    log_ratio = jnp.log1p(excess * duration / 2) - excess * time / 2
    return 2 * speed * level / volatility**2 * log_ratio, duration


def bond_price(p: jax.Array, rate: jax.Array, time: float) -> jax.Array:
    first, second = bond(p, time)
    return jnp.exp(first - second * rate)


def forward_rate(
    p: jax.Array, rate: jax.Array, duration: jax.Array | float
) -> stats.ContinuousDistribution:
    """The rate at expiry, in the measure whose unit is a bond that then has this duration."""
    speed, level, volatility = p
    root = jnp.sqrt(speed**2 + 2 * volatility**2)
    decay = 2 * root / (volatility**2 * jnp.expm1(root * EXPIRY))
    total = decay + (speed + root) / volatility**2 + duration
    nc = 2 * decay**2 * rate * jnp.exp(root * EXPIRY) / total
    return stats.ncx2(4 * speed * level / volatility**2, nc, scale=1 / (2 * total))


def call_price(p: jax.Array, rate: jax.Array) -> jax.Array:
    first, duration = bond(p, MATURITY - EXPIRY)
    break_even = (first - jnp.log(STRIKE / FACE)) / duration
    received = (
        FACE * bond_price(p, rate, MATURITY) * forward_rate(p, rate, duration).cdf(break_even)
    )
    paid = STRIKE * bond_price(p, rate, EXPIRY) * forward_rate(p, rate, 0.0).cdf(break_even)
    return received - paid


def price_by_quadrature(p: jax.Array, rate: jax.Array) -> jax.Array:
    """The payoff against the density, as a check."""
    later, step = jnp.linspace(0, 0.15, 3001, retstep=True)
    payoff = jnp.maximum(FACE * bond_price(p, later, MATURITY - EXPIRY) - STRIKE, 0)
    mean = (payoff * forward_rate(p, rate, 0.0).pdf(later)).sum() * step
    return bond_price(p, rate, EXPIRY) * mean


def main() -> None:
    true = jnp.array(list(TRUTH.values()))

    def advance(rate: jax.Array, key: jax.Array) -> tuple[jax.Array, jax.Array]:
        return later_rate(true, rate, WEEK).rvs(key), rate

    rates = jax.lax.scan(advance, true[1], jax.random.split(jax.random.key(0), WEEKS))[1]

    def loss(logs: jax.Array) -> jax.Array:
        return -later_rate(jnp.exp(logs), rates[:-1], WEEK).logpdf(rates[1:]).sum()

    step = jax.jit(jax.value_and_grad(loss))
    start = np.log([1.0, 0.03, 0.2])
    logs = minimize(lambda x: jax.tree.map(np.float64, step(x)), start, jac=True).x
    best = jnp.exp(logs)
    covariance = np.linalg.inv(jax.jit(jax.hessian(loss))(logs)) * np.outer(best, best)
    errors = np.sqrt(np.diag(covariance))
    for (name, value), estimate, error in zip(TRUTH.items(), best, errors, strict=True):
        print(f"{name}: true {value}, estimated {estimate:.4f} +- {error:.4f}")

    today = jnp.asarray(RATE_TODAY)
    (price, (slopes, delta)), (checked, (_, checked_delta)) = (
        jax.jit(jax.value_and_grad(way, (0, 1)))(best, today)
        for way in (call_price, price_by_quadrature)
    )
    gamma = jax.jit(jax.hessian(call_price, 1))(best, today)
    print(f"the call: {price:.3f} +- {np.sqrt(slopes @ covariance @ slopes):.3f}")
    print(f"its slope in today's rate: {delta:.2f}, and its curvature: {gamma:.0f}")
    for name, slope in zip(TRUTH, slopes, strict=True):
        print(f"its slope in the {name}: {slope:.3f}")
    if not np.all(abs(best - true) < 3.5 * errors):
        raise SystemExit("the estimate is not within its standard errors of the truth")
    if not np.allclose([price, delta], [checked, checked_delta], rtol=3e-4):
        raise SystemExit("the formula and the quadrature disagree")


if __name__ == "__main__":
    main()
