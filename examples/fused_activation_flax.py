"""Train a Flax Linen network whose activation is our own, with a learned parameter per channel.

`so.fuse` makes the activation one CUDA kernel and its gradient another. The channels' parameters
are read in place.
"""

import jax
import jax.numpy as jnp
import optax
from flax import linen as nn
from flax.training.train_state import TrainState

import jax_specialops as so

STEPS, BATCH, WIDTH = 400, 256, 32


@so.fuse
def mish(x: jax.Array, log_beta: jax.Array) -> jax.Array:
    return x * so.tanh(so.softplus(x, jnp.exp(log_beta)))


class Network(nn.Module):
    @nn.compact
    def __call__(self, x: jax.Array) -> jax.Array:
        log_beta = self.param("log_beta", nn.initializers.zeros, (WIDTH,))
        for _ in range(2):
            x = mish(nn.Dense(WIDTH)(x), log_beta)
        return nn.Dense(1)(x)[..., 0]


def loss(variables: dict, state: TrainState, key: jax.Array) -> jax.Array:
    points = jax.random.uniform(key, (BATCH, 2), minval=-2, maxval=2)
    target = jnp.abs(points[:, 0]) * jnp.sin(2 * points[:, 1])
    return jnp.mean((state.apply_fn(variables, points) - target) ** 2)


def train_step(state: TrainState, key: jax.Array) -> tuple[TrainState, jax.Array]:
    value, gradients = jax.value_and_grad(loss)(state.params, state, key)
    return state.apply_gradients(grads=gradients), value


def main() -> None:
    variables = Network().init(jax.random.key(0), jnp.zeros((1, 2)))
    adam = optax.adam(optax.cosine_decay_schedule(2e-2, STEPS))
    state = TrainState.create(apply_fn=Network().apply, params=variables, tx=adam)
    state, losses = jax.lax.scan(train_step, state, jax.random.split(jax.random.key(1), STEPS))
    beta = jnp.exp(state.params["params"]["log_beta"])
    print(f"loss {losses[0]:.4f} at the start, {losses[-1]:.4f} at the end")
    print(f"beta began at 1, and now runs from {beta.min():.2f} to {beta.max():.2f}")
    if not (losses[-1] < losses[0] / 100 and beta.max() > 1.2):
        raise SystemExit("the network or its activation did not learn")


if __name__ == "__main__":
    main()
