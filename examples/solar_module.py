"""Fit the single-diode model of a solar module to its current-voltage curve, in float32.

The model's explicit solution (Jain and Kapoor, 2004) has Lambert's W of exp(t). For the voltage,
t is in the thousands, far past any float's exponential, and Wright's omega takes t itself.
"""

import jax
import jax.numpy as jnp
from matplotlib.figure import Figure

import jax_specialops as so

# In amperes, ohms and volts. The last is the ideality times the thermal voltage of all the cells.
TRUE = {"photocurrent": 9.0, "saturation": 2e-10, "series": 0.3, "shunt": 400.0, "thermal": 1.6}
VOLTAGES = jnp.linspace(0, 39.2, 400)
NOISE = 1e-3


def current(logs: jax.Array, volts: jax.Array) -> jax.Array:
    light, saturation, series, shunt, thermal = jnp.exp(logs)
    share = shunt / (shunt + series)
    t = jnp.log(share * series / thermal) + logs[1]
    t += share * (volts + series * (light + saturation)) / thermal
    return share * (light + saturation - volts / shunt) - thermal / series * so.wrightomega(t)


def open_circuit_voltage(logs: jax.Array) -> jax.Array:
    light, saturation, _, shunt, thermal = jnp.exp(logs)
    offset = jnp.log(shunt / thermal) + logs[1]
    # Since omega + log(omega) = t, this is the usual form without its cancellation.
    return thermal * (
        jnp.log(so.wrightomega(offset + shunt * (light + saturation) / thermal)) - offset
    )


@jax.jit
def fit(measured: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Damped Gauss-Newton steps in the logarithms; returns those and their standard errors."""

    def step(_: int, logs: jax.Array) -> jax.Array:
        slopes = jax.jacfwd(current)(logs, VOLTAGES)
        change = jnp.linalg.lstsq(slopes, measured - current(logs, VOLTAGES), rcond=1e-7)[0]
        return logs + change / (1 + abs(change).max())

    logs = jax.lax.fori_loop(0, 40, step, jnp.log(jnp.array([8.5, 1e-8, 0.2, 200.0, 1.9])))
    inverse = jnp.linalg.pinv(jax.jacfwd(current)(logs, VOLTAGES), rtol=1e-7)
    return logs, NOISE * jnp.linalg.norm(inverse, axis=1)


def main() -> None:
    true = jnp.log(jnp.array(list(TRUE.values())))
    measured = current(true, VOLTAGES) + NOISE * jax.random.normal(
        jax.random.key(0), VOLTAGES.shape
    )
    logs, errors = fit(measured)
    for (name, value), log, error in zip(TRUE.items(), logs, errors, strict=True):
        print(f"{name}: true {value}, estimated {jnp.exp(log):.4g} +- {error:.2%}")
    open_circuit = open_circuit_voltage(logs)
    print(f"open-circuit voltage {open_circuit:.3f} V")

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(VOLTAGES[::8], measured[::8], ".", label="measured")
    axes.plot(VOLTAGES, current(logs, VOLTAGES), label="fit")
    axes.plot(open_circuit, 0, "x", label="open circuit")
    axes.set(xlabel="volts", ylabel="amperes")
    axes.legend()
    figure.savefig("solar_module.png")
    if not abs(current(logs, open_circuit)) < 1e-4:
        raise SystemExit("a current flows at the open-circuit voltage")
    if not (jnp.all(jnp.abs(logs - true) < 4 * errors) and errors.max() < 0.05):
        raise SystemExit("the estimate is not within four tight standard errors of the truth")


if __name__ == "__main__":
    main()
