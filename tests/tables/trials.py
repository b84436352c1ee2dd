"""Random parameters and hostile inputs for any function of the catalog, and its table's results."""

import jax
import jax.numpy as jnp
import numpy as np
from support.errors import measure_errors, with_partials
from support.hostile import has_subnormal, special_values
from support.seams import beside_seams

import jax_specialops as so

AWKWARD = [1e-3, 100, 1e5]


def domain_of(entry):
    low, high = entry.ranges[entry.variable]
    return (0, 1) if 0 <= low < high <= 1 else (-np.inf, np.inf)


def _variables(rng, entry, dtype, centre, size):
    """`centre` is where a seam lies, and the function changes fastest."""
    sign = rng.choice([1, 1, -1], size)
    edges = (rng.integers(32, 64, size) * 2.0 ** rng.integers(-15, 3, size)).astype(dtype)
    with np.errstate(all="ignore"):
        kinds = [
            *rng.uniform(*entry.ranges[entry.variable], (3, size)),
            sign * 10 ** rng.uniform(-11, 11, size),
            sign * 10 ** rng.uniform(-2, 3, size),
            1 - 10 ** rng.uniform(-8, 0, size),
            centre * (1 + sign * 10 ** rng.uniform(-5, 0, size)),
            sign * edges * (1 + rng.integers(-1, 2, size) * np.finfo(dtype).eps),
            np.frombuffer(rng.bytes(size * np.dtype(dtype).itemsize), dtype),
        ]
        x = np.choose(rng.integers(len(kinds), size=size), np.array(kinds, dtype))
    special = special_values(dtype)
    return np.concatenate([special, x[len(special) :]])


def draw(entry, dtype, sets, size, seed=0):
    """A parameter has a value for each set, and the variable a row. The first set is ordinary."""
    rng, seams = np.random.default_rng(seed), beside_seams(entry, dtype, 8, seed)
    on_seams = rng.integers(len(seams[0]), size=sets)
    kind = np.arange(sets) % 4

    def parameter(i):
        if i not in entry.reals:
            hostile = rng.choice([-3, 0, 1, 17, 100, 10**5], sets)
        else:
            hostile = rng.choice([*AWKWARD * 9, *special_values(dtype)], sets)
        spread = 10 ** rng.uniform(-3, 4, sets) * rng.choice([1, 1, 1, -1], sets)
        kinds = [rng.uniform(*entry.ranges[i], sets), spread, seams[i][on_seams], hostile]
        return np.choose(kind, kinds).astype(dtype if i in entry.reals else np.int32)

    rows = [_variables(rng, entry, dtype, x, size) for x in seams[entry.variable][on_seams]]
    return [np.array(rows) if i == entry.variable else parameter(i) for i in range(len(seams))]


def from_tables(entry):
    """As errors.with_partials, on the arguments that `draw` gives."""
    table = so.tabulate(lambda *a: entry(*a), argnum=entry.variable, domain=domain_of(entry))

    def for_one_set(*arguments):
        def of_reals(reals):
            return table(*(reals.get(i, a) for i, a in enumerate(arguments)))

        def along(j):
            reals = {i: arguments[i] for i in entry.reals}
            ones = {i: jnp.full_like(a, i == j) for i, a in reals.items()}
            return jax.jvp(of_reals, [reals], [ones])

        value, partials = jax.vmap(along, out_axes=(None, 0))(jnp.array(entry.reals))
        return jnp.concatenate([value[None], partials])

    return jax.jit(jax.vmap(for_one_set, out_axes=1))


def compare(entry, arguments, results):
    """The flat arguments, each result's share of its allowance, and where it is the function's own.

    Where the contract has no bound, a share is infinite only for a NaN that the function lacks.
    """
    size = arguments[entry.variable].shape[1]
    flat = [a.ravel() if a.ndim > 1 else a.repeat(size) for a in arguments]
    with np.errstate(invalid="ignore"):
        got, own = (
            np.array(results, np.float64).reshape(len(results), -1),
            with_partials(entry, flat),
        )
    is_own = (got == own) | (np.isnan(got) & np.isnan(own))
    shares = np.where(is_own, 0, measure_errors(entry, flat, got=got).shares)
    # A subnormal may be taken for zero or not, and so may lie outside the domain or at its end.
    is_new_nan = np.isnan(got) & ~is_own & ~has_subnormal(flat)
    return flat, np.where(is_new_nan, np.inf, shares), is_own


def has_table(function, *arguments):
    """Every platform decides alike, and only the CPU's call shows its steps."""
    text = jax.jit(function).trace(*arguments).lower(lowering_platforms=("cpu",)).as_text()
    return "polynomial." in text or "stablehlo.gather" in text
