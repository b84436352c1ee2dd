"""NumPyro distributions whose draws, cdfs and quantiles are differentiable in every parameter.

They need the `numpyro` extra: `pip install ".[numpyro]"`. NumPyro's own classes do not change.
"""

from jax_specialops._pickles import publish, restore_released_paths
from jax_specialops.numpyro import _divergences as _divergences
from jax_specialops.numpyro._continuous import (
    Beta,
    BetaProportion,
    Cauchy,
    Chi2,
    Exponential,
    Gamma,
    Gumbel,
    HalfCauchy,
    HalfNormal,
    InverseGamma,
    Laplace,
    Levy,
    Logistic,
    LogNormal,
    Normal,
    Pareto,
    StudentT,
    VonMises,
    Weibull,
)
from jax_specialops.numpyro._discrete import (
    BetaBinomial,
    Binomial,
    BinomialLogits,
    BinomialProbs,
    GammaPoisson,
    Geometric,
    GeometricLogits,
    GeometricProbs,
    NegativeBinomial,
    NegativeBinomial2,
    NegativeBinomialLogits,
    NegativeBinomialProbs,
    Poisson,
)
from jax_specialops.numpyro._further import (
    FisherSnedecor,
    GeneralizedExtremeValue,
    GeneralizedGamma,
    GeneralizedPareto,
    InverseGaussian,
    SkewNormal,
)
from jax_specialops.numpyro._noncentral import (
    NoncentralChi2,
    NoncentralF,
    NoncentralStudentT,
    Rice,
    Skellam,
)
from jax_specialops.numpyro._simplex import (
    Dirichlet,
    Multinomial,
    MultinomialLogits,
    MultinomialProbs,
)
from jax_specialops.numpyro._truncated import Censored, Truncated

__all__ = [
    "Beta",
    "BetaBinomial",
    "BetaProportion",
    "Binomial",
    "BinomialLogits",
    "BinomialProbs",
    "Cauchy",
    "Censored",
    "Chi2",
    "Dirichlet",
    "Exponential",
    "FisherSnedecor",
    "Gamma",
    "GammaPoisson",
    "GeneralizedExtremeValue",
    "GeneralizedGamma",
    "GeneralizedPareto",
    "Geometric",
    "GeometricLogits",
    "GeometricProbs",
    "Gumbel",
    "HalfCauchy",
    "HalfNormal",
    "InverseGamma",
    "InverseGaussian",
    "Laplace",
    "Levy",
    "LogNormal",
    "Logistic",
    "Multinomial",
    "MultinomialLogits",
    "MultinomialProbs",
    "NegativeBinomial",
    "NegativeBinomial2",
    "NegativeBinomialLogits",
    "NegativeBinomialProbs",
    "NoncentralChi2",
    "NoncentralF",
    "NoncentralStudentT",
    "Normal",
    "Pareto",
    "Poisson",
    "Rice",
    "Skellam",
    "SkewNormal",
    "StudentT",
    "Truncated",
    "VonMises",
    "Weibull",
]

publish(__name__, __all__)
restore_released_paths(__name__)
