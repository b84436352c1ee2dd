"""Place four coils so that their magnetic field is uniform inside a ball, in float32.

The textbook field of a loop fails at both ends: beside the wire its parameter m rounds to 1,
and near the axis K - E cancels. In Carlson's form it holds everywhere, and so does its gradient.
"""

import jax
import jax.numpy as jnp
from matplotlib.figure import Figure

import jax_specialops as so

BALL = 0.4  # Its radius; the coils' is 1.
ANGLES = jnp.linspace(0, jnp.pi / 2, 24)


def loop_field(rho: jax.Array, z: jax.Array) -> jax.Array:
    """Radial and axial, of a unit loop at z = 0, in units of the field at its centre."""
    far, near = (1 + rho) ** 2 + z**2, (1 - rho) ** 2 + z**2
    ratio = jnp.sqrt(near / far)
    # R_D(0, far, near) - R_D(0, near, far), which vanishes on the axis, after Landen's
    # transformation (DLMF 19.8.12) has taken the factor rho out.
    y = 4 * ratio / (1 + ratio) ** 2
    rest = 3 * (1 + ratio) ** 2 * so.elliprg(0.0, y, 1.0) - ratio * so.elliprd(0.0, y, 1.0)
    difference = 8 * rho / near * rest / (jnp.sqrt(far) * (1 + ratio)) ** 3
    axial = (1 - rho) * difference + 2 * so.elliprd(0.0, near, far)
    return 2 / (3 * jnp.pi) * jnp.stack([z * difference, axial])


def field(design: jax.Array, rho: jax.Array, z: jax.Array) -> jax.Array:
    """Of two pairs of coils, given their heights and the outer pair's current."""
    inner, outer, current = design
    one = jnp.ones_like(current)
    coils = [(inner, one), (-inner, one), (outer, current), (-outer, current)]
    return sum((turns * loop_field(rho, z - height) for height, turns in coils), jnp.zeros(()))


def deviation(design: jax.Array, rho: jax.Array, z: jax.Array) -> jax.Array:
    zero = jnp.zeros_like(rho)
    centre = field(design, zero, zero)
    return (field(design, rho, z) - centre) / centre[1]


def on_the_ball(design: jax.Array) -> jax.Array:
    """The field is harmonic, so it deviates most on the surface."""
    return deviation(design, BALL * jnp.sin(ANGLES), BALL * jnp.cos(ANGLES)).ravel()


@jax.jit
def optimise() -> jax.Array:
    def step(_: int, design: jax.Array) -> jax.Array:
        slopes = jax.jacfwd(on_the_ball)(design)
        return design - jnp.linalg.lstsq(slopes, on_the_ball(design))[0] / 2

    return jax.lax.fori_loop(0, 30, step, jnp.array([0.3, 0.8, 1.5]))


def main() -> None:
    design = optimise()
    worst = abs(on_the_ball(design)).max()
    helmholtz = abs(on_the_ball(jnp.array([0.5, 1.0, 0.0]))).max()
    print("heights {:.4f} and {:.4f}, outer current {:.4f}".format(*design))
    print(f"worst deviation {worst:.1e}; Helmholtz's pair has {helmholtz:.1e}")

    rho, z = jnp.meshgrid(jnp.linspace(0, 0.95, 120), jnp.linspace(-1.1, 1.1, 200))
    size = jnp.linalg.norm(deviation(design, rho, z), axis=0)
    figure = Figure(figsize=(4, 5), layout="constrained")
    axes = figure.subplots()
    levels = axes.contourf(rho, z, jnp.log10(size + 1e-7), jnp.arange(-7, 2))
    axes.plot(jnp.ones(4), jnp.concatenate([design[:2], -design[:2]]), "o", color="black")
    axes.set(xlabel="distance from the axis", ylabel="height", aspect="equal")
    figure.colorbar(levels, label="log10 of the relative deviation")
    figure.savefig("uniform_field_coils.png")

    # At a distance d from the wire the field is that of a straight one, 1 / (pi d).
    beside_wire = loop_field(jnp.array(1.0), jnp.array(1e-5))[0] * jnp.pi * 1e-5
    on_axis = loop_field(jnp.array(0.0), jnp.array(2.0))[1] * 5**1.5
    # Beside the axis, the radial field follows from the axial one, since it has no divergence.
    beside_axis = loop_field(jnp.array(1e-8), jnp.array(2.0))[0] * 5**2.5 / 3e-8
    if not jnp.allclose(jnp.array([beside_wire, on_axis, beside_axis]), 1, rtol=1e-5):
        raise SystemExit("the field of one loop misses its limits")
    if not worst < helmholtz / 30:
        raise SystemExit("four coils are not thirty times as uniform as Helmholtz's two")


if __name__ == "__main__":
    main()
