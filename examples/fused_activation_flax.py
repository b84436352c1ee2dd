"""Train a Flax network whose activation is our own, with a learned parameter for each channel.

`so.fuse` makes the activation one CUDA kernel and its gradient another. The channels' parameters
are read in place.
"""

import jax
import jax.numpy as jnp
import optax
from flax import nnx

import jax_specialops as so

STEPS, BATCH, WIDTH = 400, 256, 32


@so.fuse
def mish(x: jax.Array, log_beta: jax.Array) -> jax.Array:
    return x * so.tanh(so.softplus(x, jnp.exp(log_beta)))


class Network(nnx.Module):
    def __init__(self, rngs: nnx.Rngs) -> None:
        self.first = nnx.Linear(2, WIDTH, rngs=rngs)
        self.second = nnx.Linear(WIDTH, WIDTH, rngs=rngs)
        self.output = nnx.Linear(WIDTH, 1, rngs=rngs)
        self.log_beta = nnx.Param(jnp.zeros(WIDTH))

    def __call__(self, x: jax.Array) -> jax.Array:
        for layer in (self.first, self.second):
            x = mish(layer(x), self.log_beta[...])
        return self.output(x)[..., 0]


def loss(network: Network, key: jax.Array) -> jax.Array:
    points = jax.random.uniform(key, (BATCH, 2), minval=-2, maxval=2)
    target = jnp.abs(points[:, 0]) * jnp.sin(2 * points[:, 1])
    return jnp.mean((network(points) - target) ** 2)


@nnx.jit
def train_step(network: Network, optimizer: nnx.Optimizer, key: jax.Array) -> jax.Array:
    value, gradients = nnx.value_and_grad(loss)(network, key)
    optimizer.update(network, gradients)
    return value


def main() -> None:
    network = Network(nnx.Rngs(0))
    adam = optax.adam(optax.cosine_decay_schedule(2e-2, STEPS))
    optimizer = nnx.Optimizer(network, adam, wrt=nnx.Param)
    losses = [
        train_step(network, optimizer, key) for key in jax.random.split(jax.random.key(1), STEPS)
    ]
    beta = jnp.exp(network.log_beta[...])
    print(f"loss {losses[0]:.4f} at the start, {losses[-1]:.4f} at the end")
    print(f"beta began at 1, and now runs from {beta.min():.2f} to {beta.max():.2f}")
    if not (losses[-1] < losses[0] / 100 and beta.max() > 1.2):
        raise SystemExit("the network or its activation did not learn")


if __name__ == "__main__":
    main()
