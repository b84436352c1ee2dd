"""Train a small network with a learnable softplus, with the batch split over every device.

Each device runs the kernels on its own rows, and only the gradients are summed across devices.
A machine with no GPU shows it on four CPU devices. On several hosts, call
jax.distributed.initialize() first, and build the batch with jax.make_array_from_process_local_data.
"""

import jax
import jax.numpy as jnp
import optax
from jax.sharding import AxisType, NamedSharding
from jax.sharding import PartitionSpec as P

import jax_specialops as so

ROWS_PER_DEVICE = 256
WIDTH = 32
STEPS = 1000

Parameters = dict[str, jax.Array]
optimiser = optax.adam(optax.cosine_decay_schedule(0.03, STEPS))


def initial_parameters(key: jax.Array) -> Parameters:
    weight_key, bias_key = jax.random.split(key)
    return {
        "weight": jax.random.normal(weight_key, (1, WIDTH)),
        "bias": 2 * jax.random.normal(bias_key, (WIDTH,)),
        "beta": jnp.ones((), jnp.float32),
        "readout": jnp.zeros(WIDTH),
    }


def loss(parameters: Parameters, x: jax.Array) -> jax.Array:
    """The mean squared error against J0(6 + 2x)."""
    hidden = so.softplus(x @ parameters["weight"] + parameters["bias"], parameters["beta"])
    return jnp.mean((hidden @ parameters["readout"] - so.j0(6 + 2 * x[:, 0])) ** 2)


@jax.jit
def train(parameters: Parameters, x: jax.Array) -> tuple[Parameters, jax.Array]:
    """The trained parameters, and the loss before each step."""

    def step(carry: tuple, _: None) -> tuple[tuple, jax.Array]:
        parameters, state = carry
        value, gradient = jax.value_and_grad(loss)(parameters, x)
        updates, state = optimiser.update(gradient, state)
        return (optax.apply_updates(parameters, updates), state), value

    start = (parameters, optimiser.init(parameters))
    (parameters, _), losses = jax.lax.scan(step, start, length=STEPS)
    return parameters, losses


def main() -> None:
    jax.config.update("jax_num_cpu_devices", 4)
    devices = jax.device_count()
    mesh = jax.make_mesh((devices,), ("batch",), (AxisType.Auto,))
    x = jnp.linspace(-2, 2, devices * ROWS_PER_DEVICE)[:, None]
    sharded_x = jax.device_put(x, NamedSharding(mesh, P("batch")))
    parameters = jax.device_put(initial_parameters(jax.random.key(0)), NamedSharding(mesh, P()))

    compiled = train.lower(parameters, sharded_x).compile()
    parameters, losses = compiled(parameters, sharded_x)
    print(f"on {devices} devices, the loss went from {losses[0]:.1e} to {losses[-1]:.1e}")
    print(f"beta went from 1 to {parameters['beta']:.2f}")

    if "all-gather" in str(compiled.as_text()):
        raise SystemExit("the batch was gathered onto every device")
    if not loss(jax.device_get(parameters), x) < losses[0] / 100:
        raise SystemExit("on one device, the trained network should have a hundredth of the loss")


if __name__ == "__main__":
    main()
