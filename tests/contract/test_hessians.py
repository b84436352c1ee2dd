"""Hessians on packs, beside the rows that give one partial at a time in float64."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from support.catalog import ENTRY, WIDE_DTYPES
from support.checks import assert_within
from support.contract import HIGHER_TOLERANCE, PARTIAL_EPSILONS
from support.hlo import our_calls
from support.regions import is_bounded

import jax_specialops as so
import jax_specialops.stats
from jax_specialops._core import plan, registry
from jax_specialops._core.launch import describe
from jax_specialops._core.signature import Kind
from jax_specialops._core.sources import Formula

SIZE = 2**12
# Their rows for one partial take up to a millisecond for it.
SLOW = ("ellipr", "ellipkinc", "ellipeinc", "ellippi", "cel", "jv_ratio", "jv_zero")
FLOATS = {"float32": ("f4", "c8"), "float64": ("f8", "c16")}


def is_hessian(source):
    return not isinstance(source, Formula) and describe(source.name).lowest_order == 2


WITH_HESSIAN = [
    pytest.param(f, id=f.primitive.name.removeprefix("specialops_"))
    for f in registry.DECLARED
    if any(map(is_hessian, f.sources))
]
# The laws' are held to mpmath, in tests/stats.
FUNCTIONS = [each for each in WITH_HESSIAN if each.values[0].family != "stats"]


def mixed(rng, *kinds):
    return np.choose(rng.integers(len(kinds), size=len(kinds[0])), kinds)


def moving_in(function):
    """A complex form's row takes even a whole order as a real."""
    real = next((f for f in registry.DECLARED if f.of_complex is function), function)
    return real.signature.differentiable


def draw(function, size, seed):
    """Ordinary values, and ones of any size and sign, and beside 1 and beside the one before."""
    rng, entry, arguments = np.random.default_rng(seed), ENTRY.get(function.name), []
    has_ranges = entry and len(entry.ranges) == len(function.arguments)
    for i, kind in enumerate(function.arguments.values()):
        usual = rng.uniform(*(entry.ranges[i] if has_ranges else (-9, 9)), size)
        spread = (10 ** rng.uniform(-k, k, size) for k in (2, 6))
        x = mixed(rng, rng.uniform(0, 30, size), rng.uniform(0, 4, size), *spread)
        x = mixed(rng, usual, usual, x, x, x, -x, 1 / (1 + x), x / (1 + x))
        if i not in moving_in(function):
            x = rng.choice([0, 1, 1, 2, 5, 30], size)
        elif kind is Kind.COMPLEX:
            x = x * mixed(
                rng, np.exp(1j * rng.uniform(-4, 4, size)), 1j ** rng.integers(4, size=size)
            )
        elif function.name.endswith("_exp") and i == len(function.arguments) - 1:
            x = -abs(x)
        elif i:
            x = mixed(rng, x, x, x, arguments[-1] * (1 + 10 ** rng.uniform(-6, 0, size)))
        arguments.append(x)
    if function.name.endswith("_diff"):
        arguments[-2:] = np.sort(arguments[-2:], axis=0)
    return arguments


def cast(function, arguments, dtype):
    types = dict(zip((Kind.REAL, Kind.COMPLEX), FLOATS[dtype], strict=True))
    kinds = function.arguments.values()
    return [x.astype(types.get(kind, "i4")) for x, kind in zip(arguments, kinds, strict=True)]


def partials_of(function, wanted, is_left_out, options=None):
    sources = [
        s for s in function.sources if not is_left_out(s) and not getattr(s, "closed_orders", ())
    ]
    program = jax.jit(
        lambda *a: plan.evaluate(function.signature, sources, wanted, a, options or {})
    )
    return lambda arguments: np.array(program(*arguments), np.complex128)


def shares(function, size, seed=0):
    """The arguments, and by dtype each second partial's error over its allowance."""
    signature, moving = function.signature, moving_in(function)
    second = [p for p in signature.up_to(2, moving) if p.order == 2]
    narrow = cast(function, draw(function, size, seed), "float32")
    wide = cast(function, narrow, "float64")
    careful, fast = (
        partials_of(function, second, is_hessian),
        partials_of(function, second, lambda _: False),
    )
    is_complex = Kind.COMPLEX in function.arguments.values()
    entry = None if is_complex else ENTRY.get(function.name)
    entry = entry if entry and len(entry.ranges) == len(wide) else None
    variable = entry.variable if entry else len(wide) - 1
    lower = [
        p._replace(counts=tuple(k * (i == variable) for i, k in enumerate(p.counts)))
        for p in second
    ]
    values = [signature.values[p.result] for p in second]
    true, known = careful(wide), partials_of(function, lower + values, lambda _: False)(wide)
    alone, value = np.split(known, 2)
    moved = ([*wide[:i], wide[i] * (1 - 2.0**-30), *wide[i + 1 :]] for i in moving)
    sizes = np.nan_to_num(sum(abs(careful(point) - true) for point in moved) * 2.0**30)
    if entry.leeway.has_higher_floor if entry else len(moving) > 1:
        sizes += abs(alone)
    found = {}
    for dtype, arguments in zip(WIDE_DTYPES, (narrow, wide), strict=True):
        info, got = np.finfo(dtype), fast(arguments)
        allowed = HIGHER_TOLERANCE[dtype] * abs(true) + float(info.tiny)
        allowed += PARTIAL_EPSILONS[dtype] * float(info.eps) * sizes
        is_same = (got == true) | (np.isnan(got) & np.isnan(true))
        is_same |= np.minimum(abs(true), abs(got)) > info.max / 8
        is_checked = (abs(value) >= info.tiny) & (abs(value) <= info.max)
        if entry:
            is_checked &= is_bounded(entry, arguments)
            is_checked &= [
                np.broadcast_to(entry.higher_bounded(p.counts, *wide), size) for p in second
            ]
        assert is_checked.mean() > 1 / 8
        share = np.nan_to_num(abs(got - true) / allowed, nan=np.inf)
        found[dtype] = np.where(is_checked & ~is_same, share, 0)
    return wide, found


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_hessian_on_packs_agrees_with_one_partial_at_a_time(function):
    with np.errstate(all="ignore"):
        arguments, found = shares(function, SIZE // (8 if function.name.startswith(SLOW) else 1))
    for share in np.concatenate(list(found.values())):
        assert_within(share, *arguments)


@pytest.mark.parametrize("function", WITH_HESSIAN)
def test_no_hessian_depends_on_its_neighbours(function):
    """Much of the code on jets was written for one element at a time."""
    row = next(filter(is_hessian, function.sources))
    options = describe(row.name).options[len(row.options) :]
    signature, arguments = function.signature, cast(function, draw(function, 512, 1), "float64")
    second = [p for p in signature.up_to(2, moving_in(function)) if p.order == 2]
    order = np.random.default_rng(0).permutation(512)
    for option in range(3 if options else 1):
        fast = partials_of(function, second, lambda _: False, dict.fromkeys(options, option))
        expected = fast(arguments)[:, order]
        assert np.isfinite(expected).mean() > 1 / 16
        np.testing.assert_array_equal(fast([x[order] for x in arguments]), expected)


def test_a_hessian_is_one_launch():
    hessian = jax.vmap(jax.hessian(so.betainc, (0, 1, 2)))
    assert our_calls(hessian, *np.full((3, 4), 0.5)) == ["beta_cdf_hessian"]


@pytest.mark.parametrize("dtype", WIDE_DTYPES)
@pytest.mark.parametrize("size", [45, 2**19 + 3])
def test_gathered_elements_have_the_bits_that_they_have_alone(size, dtype):
    """Each kind takes another effort, and the last has no answer."""
    kinds = np.array([[3, 4, 0.4], [0.3, 4, 0.2], [1e-3, 5, 0.5], [-1, 2, 0.5]], dtype)
    chosen = np.random.default_rng(0).choice(4, size, p=[0.9, 0.09, 0.005, 0.005])
    chosen[:4], chosen[-4:] = range(4), range(4)

    @jax.jit
    @jax.vmap
    def hessian(point):
        return jax.hessian(lambda p: so.log_betainc(*p))(point)

    alone = jnp.concatenate([hessian(kind[None]) for kind in kinds])
    np.testing.assert_array_equal(hessian(kinds[chosen]), alone[chosen])
