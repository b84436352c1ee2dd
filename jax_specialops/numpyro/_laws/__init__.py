"""The mathematics of each distribution, as a pytree of its parameters."""

from jax_specialops.numpyro._laws.beta import BetaLaw
from jax_specialops.numpyro._laws.gamma import GammaLaw
from jax_specialops.numpyro._laws.normal import NormalLaw
from jax_specialops.numpyro._laws.student import StudentLaw

Law = NormalLaw | StudentLaw | GammaLaw | BetaLaw

__all__ = ["BetaLaw", "GammaLaw", "Law", "NormalLaw", "StudentLaw"]
