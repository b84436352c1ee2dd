"""An Equinox MLP that learns the sharpness of its softplus, along with its weights.

The data come from a smaller network with beta = 4; the model starts from beta = 1. Hidden weights
are normalised, since scaling them would do the same as changing beta.
"""

import equinox as eqx
import jax
import jax.numpy as jnp
import optax

import jax_specialops as so

TRUE_BETA = 4.0
STEPS, SAMPLES, FEATURES = 3000, 512, 6


class MLP(eqx.Module):
    hidden: eqx.nn.Linear
    output: eqx.nn.Linear
    log_beta: jax.Array

    def __init__(self, width: int, beta: float, key: jax.Array) -> None:
        hidden_key, output_key = jax.random.split(key)
        self.hidden = eqx.nn.Linear(FEATURES, width, use_bias=False, key=hidden_key)
        self.output = eqx.nn.Linear(width, "scalar", key=output_key)
        self.log_beta = jnp.log(jnp.float32(beta))

    def __call__(self, x: jax.Array) -> jax.Array:
        normalised = self.hidden(x) / jnp.linalg.norm(self.hidden.weight, axis=1)
        return self.output(so.softplus(normalised, beta=jnp.exp(self.log_beta)))


def main() -> None:
    source_key, model_key, data_key = jax.random.split(jax.random.key(0), 3)
    x = jax.random.normal(data_key, (SAMPLES, FEATURES))
    y = jax.vmap(MLP(3, TRUE_BETA, source_key))(x)
    adam = optax.adam(optax.cosine_decay_schedule(3e-2, STEPS))

    @eqx.filter_jit
    def step(model: MLP, state: optax.OptState) -> tuple[MLP, optax.OptState, jax.Array]:
        mean_square = eqx.filter_value_and_grad(lambda m: jnp.square(jax.vmap(m)(x) - y).mean())
        loss, gradient = mean_square(model)
        updates, state = adam.update(gradient, state)
        return eqx.apply_updates(model, updates), state, loss

    model = MLP(16, 1.0, model_key)
    state = adam.init(eqx.filter(model, eqx.is_array))
    for _ in range(STEPS):
        model, state, loss = step(model, state)
    beta = jnp.exp(model.log_beta)
    print(f"learned beta {beta:.3f} (true {TRUE_BETA}), mean square error {loss:.1e}")
    if not abs(beta / TRUE_BETA - 1) < 0.05:
        raise SystemExit("beta was not recovered")


if __name__ == "__main__":
    main()
