"""Fit a signed distance field to points on a circle, with Flax NNX.

The network sees only the surface. The eikonal loss, |grad f| = 1, turns it into a distance, and
training on that loss takes the second derivative of softplus(beta=100).
"""

from itertools import pairwise

import jax
import jax.numpy as jnp
import optax
from flax import nnx

import jax_specialops as so

CENTRE, RADIUS = (0.15, -0.1), 0.6
STEPS, BATCH, WIDTH = 800, 256, 48


class Field(nnx.Module):
    def __init__(self, rngs: nnx.Rngs) -> None:
        normal = nnx.initializers.normal
        self.hidden = nnx.List(
            nnx.Linear(m, n, kernel_init=normal((2 / n) ** 0.5), rngs=rngs)
            for m, n in pairwise([2, WIDTH, WIDTH])
        )
        # Start as a rough cone, negative at the origin (Atzmon and Lipman's initialisation).
        self.output = nnx.Linear(
            WIDTH,
            1,
            kernel_init=nnx.initializers.constant((jnp.pi / WIDTH) ** 0.5),
            bias_init=nnx.initializers.constant(-1.0),
            rngs=rngs,
        )

    def __call__(self, point: jax.Array) -> jax.Array:
        for layer in self.hidden:
            point = so.softplus(layer(point), beta=100.0)
        return self.output(point)[..., 0]


def loss(field: Field, key: jax.Array) -> jax.Array:
    surface_key, space_key = jax.random.split(key)
    normals = jax.random.normal(surface_key, (BATCH, 2))
    normals /= jnp.linalg.norm(normals, axis=1, keepdims=True)
    surface = jnp.array(CENTRE) + RADIUS * normals
    space = jax.random.uniform(space_key, (BATCH, 2), minval=-1, maxval=1)
    gradient = jax.vmap(jax.grad(lambda point: field(point)))
    on_surface = jnp.abs(field(surface)).mean() + jnp.square(gradient(surface) - normals).mean()
    eikonal = jnp.square(jnp.linalg.norm(gradient(space), axis=1) - 1).mean()
    return on_surface + 0.3 * eikonal


@nnx.jit
def train_step(field: Field, optimizer: nnx.Optimizer, key: jax.Array) -> None:
    optimizer.update(field, nnx.grad(loss)(field, key))


def main() -> None:
    field = Field(nnx.Rngs(0))
    adam = optax.adam(optax.cosine_decay_schedule(5e-3, STEPS))
    optimizer = nnx.Optimizer(field, adam, wrt=nnx.Param)
    points = jax.random.uniform(jax.random.key(1), (4096, 2), minval=-1, maxval=1)
    distance = jnp.linalg.norm(points - jnp.array(CENTRE), axis=1) - RADIUS
    before = jnp.abs(field(points) - distance).mean()
    for key in jax.random.split(jax.random.key(2), STEPS):
        train_step(field, optimizer, key)
    after = jnp.abs(field(points) - distance).mean()
    print(f"mean error of the distance: {before:.4f} before training, {after:.4f} after")
    if not after < 0.01:
        raise SystemExit("the field does not match the true distance")


if __name__ == "__main__":
    main()
