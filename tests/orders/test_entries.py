"""Every entry of every run, and its slope, against the function at that order alone."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from orders.cases import CASES
from support.contract import PARTIAL_EPSILONS, SEVERAL_ARGUMENTS, ulp

import jax_specialops as so
from jax_specialops._orders.runs import RUNS

# Over two of a CUDA kernel's windows, and neither a multiple of them nor of a pack.
COUNT, SIZE = 71, 203
STEP = 2.0**-30


def with_slope(function, *arguments):
    """SciPy's axis of derivatives is dropped."""
    *others, x = arguments
    both = jax.jvp(lambda x: function(*others, x), (x,), (jnp.ones_like(x),))
    return jnp.stack(both).reshape(2, -1, COUNT)


def singly(case, first, *rest):
    """The values and slopes in float64, and how they change with each real argument's logarithm."""
    wide = [first[:, None] + np.arange(COUNT), *(x[:, None] for x in rest)]
    wide = [x.astype(np.result_type(x, float)) if x.dtype.kind != "i" else x for x in wide]
    moving = [i for i, x in enumerate(wide) if x.dtype.kind != "i"]
    with np.errstate(all="ignore"):
        points = [wide, *([*wide[:i], wide[i] * (1 - STEP), *wide[i + 1 :]] for i in moving)]
        joined = list(map(np.concatenate, zip(*points, strict=True)))
        found = jax.jit(with_slope, static_argnums=0)(case.function, *joined)
        true, *moved = np.split(np.asarray(found), len(points), 1)
        return true, [np.nan_to_num(abs(x - true) / STEP, posinf=np.inf) for x in moved]


def shares_of_the_bound(case, arguments, got, true, changes):
    dtype = arguments[-1].real.dtype.name
    info, (ulps, epsilons) = np.finfo(dtype), SEVERAL_ARGUMENTS[dtype]
    sensitivity, is_scaled = sum(changes), case.name.endswith("e") and "_" not in case.name
    floor = 1 if case.name.startswith("log") else abs(true[0]) if is_scaled else 0
    allowed = case.multiple * np.stack(
        [
            ulps * ulp(true[0], dtype) + epsilons * info.eps * sensitivity[0],
            PARTIAL_EPSILONS[dtype] * info.eps * (abs(true[1]) + sensitivity[1] + floor),
        ]
    )
    degree = abs(arguments[0][:, None] + np.arange(COUNT))
    reach = np.fmin(1 / (degree * abs(arguments[-1][:, None])), 1)
    allowed += degree / 2 * info.eps * (abs(true) + np.nan_to_num(reach * changes[-1]))
    allowed += info.tiny * (2 if np.iscomplexobj(got) else 1)  # Either part may be flushed.
    # In float64 the reference is no better than what it judges.
    shares = abs(got - true) / (allowed * (2 if dtype == "float64" else 1))
    is_alike = (got == true) | (np.isnan(got) & np.isnan(true))
    overflows = ~(abs(true) < info.max / 2) & ~np.isnan(true) & ~(abs(got) < info.max / 4)
    if not np.iscomplexobj(got):
        overflows &= np.sign(got) == np.sign(true)
    return np.where(is_alike | overflows, 0, np.nan_to_num(shares, nan=np.inf))


def test_every_run_is_tried():
    assert {case.name for case in CASES} == {function.name for function in RUNS}


@pytest.mark.parametrize("case", CASES)
def test_each_entry_and_its_slope_meet_the_single_functions_bound(case):
    narrow = case.arguments(SIZE, np.float32)
    wide = [x.astype(np.result_type(x, float)) if x.dtype.kind != "i" else x for x in narrow]
    run = so.all_orders(case.function, COUNT)
    tables = jax.jit(lambda *calls: [with_slope(run, *a) for a in calls])(narrow, wide)
    true, changes = singly(case, *wide)
    assert np.isfinite(true).mean() > 0.15
    for arguments, got in zip((narrow, wide), tables, strict=True):
        assert got.real.dtype == arguments[-1].real.dtype
        with np.errstate(all="ignore"):
            shares = shares_of_the_bound(case, arguments, np.asarray(got), true, changes)
        worst = order, element, k = np.unravel_index(shares.argmax(), shares.shape)
        point = [x[element].item() for x in arguments]
        assert shares.max() <= 1, (
            f"{got.dtype}: derivative {order} at {point} + {k}: {got[worst]} for {true[worst]}"
        )
