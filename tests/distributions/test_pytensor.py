"""PyTensor's graphs and a PyMC model, on our lowerings. Each runs in a process of its own."""

import importlib.util
import os

import pytest
from support.programs import run_python

pytestmark = pytest.mark.skipif(not importlib.util.find_spec("pymc"), reason="needs PyMC")

OPS = """
import jax, numpy as np, pytensor, pytensor.tensor as pt
from pytensor.graph import FunctionGraph
from pytensor.link.jax.dispatch import jax_funcify
import jax_specialops.pytensor as ours

x = pt.dvector("x")
at = np.array([0.15, 0.6, 0.85])
graphs = [getattr(pt, f)(x) for f in "erfcinv erfcx erfinv gamma gammaln i0 i1 j0 j1 psi".split()]
of_two = "gammainc gammaincc gammaincinv gammainccinv ive jv kve owens_t"
graphs += [getattr(pt, f)(2.5, x) for f in of_two.split()]
graphs += [pt.betainc(2, 3, x), pt.betaincinv(2, 3, x), pt.hyp2f1(0.5, 1, 2.5, x)]
graphs += [pt.polygamma(2, x), pt.elemwise.Elemwise(pytensor.scalar.tri_gamma)(x)]
graphs += [pt.elemwise.Elemwise(pytensor.scalar.ndtri_exp)(-x)]
assert {type(graph.owner.op.scalar_op) for graph in graphs} == set(ours._LOWERINGS)
expected = pytensor.function([x], graphs, mode=pytensor.compile.Mode("py", None))(at)
np.testing.assert_allclose(pytensor.function([x], graphs, mode="JAX")(at), expected, rtol=1e-12)
for graph in graphs:
    assert "specialops_" in str(jax.make_jaxpr(jax_funcify(FunctionGraph([x], [graph])))(at)), graph
"""

MODEL = """
import sys
import numpy as np, pymc as pm, pytensor.tensor as pt
from scipy.special import jv
import jax_specialops.pytensor

rng = np.random.default_rng(0)
lifetimes = np.minimum(rng.gamma(2.5, 1 / 1.5, 400), 2.5)
sizes = np.hypot(*rng.normal([[3], [0]], 1, (2, 200)))
radii = np.linspace(0.5, 9, 40)
profile = jv(1.7, 1.2 * radii) + rng.normal(0, 0.02, 40)

with pm.Model():
    shape, rate, level = (pm.LogNormal(name, 0.5, 1) for name in ("shape", "rate", "level"))
    wave = pm.Normal("wave", 1.15, 0.05)
    pm.Censored("life", pm.Gamma.dist(shape, rate), lower=None, upper=2.5, observed=lifetimes)
    pm.Rice("size", nu=level, sigma=1.0, observed=sizes)
    pm.Normal("profile", pt.jv(1.7, wave * radii), 0.02, observed=profile)
    draws = pm.sample(300, tune=300, chains=1, nuts_sampler="numpyro", random_seed=1,
                      progressbar=False, compute_convergence_checks=False).posterior
for name, true in {"shape": 2.5, "rate": 1.5, "level": 3, "wave": 1.2}.items():
    mean, spread = float(draws[name].mean()), float(draws[name].std())
    assert abs(mean - true) < 3.5 * spread < 0.4 * true, (name, mean, spread)
assert "tensorflow_probability" not in sys.modules
"""


@pytest.mark.parametrize("program", [OPS, MODEL], ids=["every lowering", "NUTS"])
def test_program(program, tmp_path):
    flags = f"base_compiledir={tmp_path},mode=FAST_COMPILE"
    run_python("-W", "default", "-c", program, env=os.environ | {"PYTENSOR_FLAGS": flags})
