"""Many functions as one, so that a test of them all pays for a single compilation."""

import jax
import numpy as np

from support.catalog import ENTRY, FUNCTIONS

# One function for each family and kind of signature, for tests of what no declaration can change.
SAMPLE = list({(e.family, len(e.ranges), e.reals): e for e in FUNCTIONS}.values())


def make_arguments(shape, parameter_shape=None, dtype=np.float64, entries=FUNCTIONS):
    """Each function's arguments, by its name. All but the variable may have their own shape."""
    others = shape if parameter_shape is None else parameter_shape

    def for_entry(entry):
        shapes = [shape if i == entry.variable else others for i in range(len(entry.ranges))]
        return [np.asarray(a) for a in entry.arguments(shapes, dtype)]

    return {entry.name: for_entry(entry) for entry in entries}


def values(arguments):
    return {name: ENTRY[name](*operands) for name, operands in arguments.items()}


def with_gradients(arguments, evaluate=values):
    """By name, the value and the gradient of half its squared norm in each real argument."""
    value, pull_back = jax.vjp(evaluate, arguments)
    (gradients,) = pull_back(value)
    return {name: (value[name], [gradients[name][i] for i in ENTRY[name].reals]) for name in value}


def assert_all_close(got, expected, rtol=1e-12):
    """Sums may be taken in another order, so an error counts against the largest element."""
    assert jax.tree.structure(got) == jax.tree.structure(expected)
    for (path, a), b in zip(jax.tree.leaves_with_path(got), jax.tree.leaves(expected), strict=True):
        a, b = np.asarray(a), np.asarray(b)
        np.testing.assert_allclose(
            a,
            b,
            rtol=0,
            atol=rtol * np.abs(b).max(initial=0),
            equal_nan=False,
            strict=True,
            err_msg=jax.tree_util.keystr(path),
        )


_MOST_IN_A_BUNDLE = 16
_results = {}


def _signature(item):
    """Tests that agree in this differ only in which function, of the same arguments, they try."""
    others = dict(item.callspec.params)
    entry = others.pop("entry")
    return others, len(entry.ranges), entry.reals, entry.variable


def in_one_compilation(item, prepare):
    """The result of `function(*arguments)`, where `prepare(entry)` gives those two.

    One program also serves the next such tests, since XLA compiles each kind of loop in it once.
    """
    if item not in _results:
        items = item.session.items
        later = (i for i in items[items.index(item) :] if i.function is item.function)
        alike = [i for i in later if _signature(i) == _signature(item)][:_MOST_IN_A_BUNDLE]
        functions, arguments = zip(
            *(prepare(i.callspec.params["entry"]) for i in alike), strict=True
        )
        program = jax.jit(lambda given: [f(*a) for f, a in zip(functions, given, strict=True)])
        _results.update(zip(alike, program(arguments), strict=True))
    return _results.pop(item)
