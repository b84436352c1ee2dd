"""Train a small equivariant model of a cluster's energy on energies and forces, in Equinox.

It is an atomic cluster expansion (Drautz, 2019). Each atom sums Chebyshev polynomials times real
harmonics over its neighbours, and a network reads the rotation-invariant squares of those sums.
The loss holds the forces, so each step takes a gradient of a gradient. An atom is its own neighbour
at the origin, where the harmonics have no slope, so nothing needs a mask.
"""

import equinox as eqx
import jax
import jax.numpy as jnp
import optax

import jax_specialops as so

ATOMS, DEGREE, RADIAL, CHANNELS, CUTOFF = 5, 3, 6, 4, 3.0


def neighbours(positions: jax.Array) -> tuple[jax.Array, jax.Array, jax.Array]:
    """Each pair's vector, its length, and a weight that falls smoothly to 0 at the cutoff."""
    vectors, is_own = positions - positions[:, None], jnp.eye(ATOMS, dtype=bool)
    lengths = jnp.sqrt(jnp.where(is_own, CUTOFF**2, (vectors**2).sum(-1))).clip(max=CUTOFF)
    return vectors, lengths, jnp.cos(jnp.pi / 2 * lengths / CUTOFF) ** 2


def true_energy(positions: jax.Array) -> jax.Array:
    """A pair term, and one that prefers tetrahedral angles."""
    vectors, lengths, weights = neighbours(positions)
    units = vectors / lengths[..., None]
    bends = (jnp.einsum("ijx,ikx->ijk", units, units) + 1 / 3) ** 2
    return (weights * (lengths - 1.5) ** 2).sum() + jnp.einsum("ij,ik,ijk", weights, weights, bends)


class Model(eqx.Module):
    radial: jax.Array
    readout: eqx.nn.MLP

    def __init__(self, key: jax.Array) -> None:
        self.radial = jax.random.normal(key, (RADIAL, CHANNELS)) / RADIAL**0.5
        self.readout = eqx.nn.MLP(CHANNELS * (DEGREE + 2), "scalar", 32, 1, so.silu, key=key)

    def __call__(self, positions: jax.Array) -> jax.Array:
        vectors, lengths, weights = neighbours(positions)
        basis = so.all_orders(so.eval_chebyt, RADIAL)(0, 2 * lengths / CUTOFF - 1)
        sums = jnp.einsum(
            "ijc,ij,ijk->ick", basis @ self.radial, weights, so.real_harmonics(DEGREE, vectors)
        )
        squares = [(sums[..., n**2 : (n + 1) ** 2] ** 2).sum(-1) for n in range(DEGREE + 1)]
        return jax.vmap(self.readout)(jnp.concatenate([sums[..., 0], *squares], -1)).sum()


def loss(model: Model, clusters: jax.Array) -> jax.Array:
    (energies, slopes), (true_energies, true_slopes) = (
        jax.vmap(jax.value_and_grad(energy))(clusters) for energy in (model, true_energy)
    )
    return ((energies - true_energies) ** 2).mean() / ATOMS + ((slopes - true_slopes) ** 2).mean()


def main() -> None:
    clusters = jax.random.normal(jax.random.key(0), (601, 32, ATOMS, 3))
    model, optimiser = Model(jax.random.key(1)), optax.adam(optax.cosine_decay_schedule(0.02, 600))
    state = optimiser.init(eqx.filter(model, eqx.is_array))

    @eqx.filter_jit
    def step(model: Model, state: optax.OptState, batch: jax.Array) -> tuple:
        value, gradient = eqx.filter_value_and_grad(loss)(model, batch)
        updates, state = optimiser.update(gradient, state)
        return value, eqx.apply_updates(model, updates), state

    losses = []
    for batch in clusters[1:]:
        value, model, state = step(model, state, batch)
        losses.append(value)
    held_out = step(model, state, clusters[0])[0]
    print(f"loss: {losses[0]:.3f} at first, and {held_out:.4f} on new clusters")

    turn = jax.random.orthogonal(jax.random.key(2), 3)
    with jax.default_matmul_precision("highest"):
        pair = jnp.stack([clusters[0, 0], clusters[0, 0] @ turn])
        slopes, turned = jax.jit(jax.vmap(jax.grad(model)))(pair)
        if not jnp.allclose(slopes @ turn, turned, atol=1e-4):
            raise SystemExit("the forces do not turn with the cluster")
    if not held_out < losses[0] / 50:
        raise SystemExit("the model has not learned")


if __name__ == "__main__":
    main()
