"""Aligns two clouds of points by a Sinkhorn loss, whose matrix of costs is never stored."""

import jax
import jax.numpy as jnp
import numpy as np

import jax_specialops as so

POINTS = 20_000 if jax.default_backend() == "gpu" else 500
BLUR, ITERATIONS, STEPS = 0.3, 12, 6
TRUE_SHIFT = np.array([1.5, -0.7])


def soft_minimum(x: jax.Array, y: jax.Array, potential: jax.Array) -> jax.Array:
    cost = ((x[:, None] - y[None]) ** 2).sum(-1) / 2
    return -BLUR * (jax.nn.logsumexp((potential - cost) / BLUR, 1) - np.log(len(y)))


@so.fuse
def sinkhorn_loss(x: jax.Array, y: jax.Array) -> jax.Array:
    """The cost of entropic transport. At its optimal potentials, they need no gradient."""
    fixed = jax.lax.stop_gradient(x)

    def improve(_: int, of_y: jax.Array) -> jax.Array:
        return soft_minimum(y, fixed, soft_minimum(fixed, y, of_y))

    of_y = jax.lax.fori_loop(0, ITERATIONS, improve, jnp.zeros(len(y)))
    return soft_minimum(x, y, of_y).mean() + of_y.mean()


def main() -> None:
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, POINTS, 2)) * [1, 0.5]
    y += TRUE_SHIFT + x.mean(0) - y.mean(0)
    value_and_slope = jax.jit(jax.value_and_grad(lambda shift: sinkhorn_loss(x + shift, y)))
    shift = jnp.zeros(2)
    for _ in range(STEPS):
        loss, slope = value_and_slope(shift)
        shift -= slope
    print(f"{POINTS:,} points: loss {loss:.3f}, shift {shift}, against {TRUE_SHIFT}")
    if not abs(shift - TRUE_SHIFT).max() < 0.01:
        raise SystemExit("the clouds are not aligned")


if __name__ == "__main__":
    main()
