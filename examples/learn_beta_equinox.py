"""An Equinox MLP that learns the sharpness of its own softplus.

The target has corners, and weight decay keeps the network from making them with large weights.
It is trained twice: with beta fixed at 1, and with beta free to grow.
"""

from itertools import pairwise

import equinox as eqx
import jax
import jax.numpy as jnp
import optax

import jax_specialops as so

STEPS, WIDTH, WEIGHT_DECAY = 1500, 32, 3e-5


class MLP(eqx.Module):
    layers: list[eqx.nn.Linear]
    log_beta: jax.Array

    def __init__(self, key: jax.Array) -> None:
        shapes = zip(pairwise([1, WIDTH, WIDTH, 1]), jax.random.split(key, 3), strict=True)
        self.layers = [eqx.nn.Linear(m, n, key=key) for (m, n), key in shapes]
        self.log_beta = jnp.zeros(())

    def __call__(self, x: jax.Array) -> jax.Array:
        for layer in self.layers[:-1]:
            x = so.softplus(layer(x), beta=jnp.exp(self.log_beta))
        return self.layers[-1](x)


def misfit(model: MLP) -> jax.Array:
    x = jnp.linspace(-3, 3, 256)[:, None]
    return jnp.square(jax.vmap(model)(x) - jnp.abs(jnp.abs(x) - 1.5)).mean()


def loss(model: MLP) -> jax.Array:
    return misfit(model) + WEIGHT_DECAY * sum(jnp.sum(layer.weight**2) for layer in model.layers)


def train(model: MLP, learn_beta: bool) -> MLP:
    adam = optax.adam(optax.cosine_decay_schedule(2e-2, STEPS))

    @eqx.filter_jit
    def step(model: MLP, state: optax.OptState) -> tuple[MLP, optax.OptState]:
        gradient = eqx.filter_grad(loss)(model)
        if not learn_beta:
            gradient = eqx.tree_at(lambda g: g.log_beta, gradient, replace_fn=jnp.zeros_like)
        updates, state = adam.update(gradient, state)
        return eqx.apply_updates(model, updates), state

    state = adam.init(eqx.filter(model, eqx.is_array))
    for _ in range(STEPS):
        model, state = step(model, state)
    return model


def main() -> None:
    start = MLP(jax.random.key(0))
    fixed, free = train(start, learn_beta=False), train(start, learn_beta=True)
    for name, model in (("fixed", fixed), ("learned", free)):
        print(f"{name} beta {jnp.exp(model.log_beta):.2f}: mean square error {misfit(model):.1e}")
    if not (jnp.exp(free.log_beta) > 3 and misfit(free) < misfit(fixed) / 5):
        raise SystemExit("learning beta did not help")


if __name__ == "__main__":
    main()
