"""Distributions by SciPy's names, right in float32, in their tails and in their gradients.

`stats.gamma(a, scale=s)` is a frozen law, and `stats.gamma.logsf(x, a, scale=s)` calls one method.
"""

from jax_specialops._pickles import publish
from jax_specialops.stats._family import continuous, discrete
from jax_specialops.stats._frozen import (
    ContinuousDistribution,
    DiscreteDistribution,
    Distribution,
    truncate,
)
from jax_specialops.stats._laws.beta import Beta
from jax_specialops.stats._laws.betabinom import BetaBinomial
from jax_specialops.stats._laws.binom import Binomial
from jax_specialops.stats._laws.cauchy import Cauchy
from jax_specialops.stats._laws.chi2 import ChiSquare
from jax_specialops.stats._laws.expon import Exponential
from jax_specialops.stats._laws.f import Fisher
from jax_specialops.stats._laws.gamma import Gamma
from jax_specialops.stats._laws.genextreme import ExtremeValue
from jax_specialops.stats._laws.gengamma import GeneralisedGamma
from jax_specialops.stats._laws.genpareto import Pareto
from jax_specialops.stats._laws.geom import Geometric
from jax_specialops.stats._laws.gumbel_r import Gumbel
from jax_specialops.stats._laws.invgamma import InverseGamma
from jax_specialops.stats._laws.invgauss import InverseGaussian
from jax_specialops.stats._laws.laplace import Laplace
from jax_specialops.stats._laws.logistic import Logistic
from jax_specialops.stats._laws.lognorm import LogNormal
from jax_specialops.stats._laws.nbinom import NegativeBinomial
from jax_specialops.stats._laws.nbinom2 import NegativeBinomialByMean
from jax_specialops.stats._laws.ncf import NoncentralFisher
from jax_specialops.stats._laws.nct import NoncentralStudent
from jax_specialops.stats._laws.ncx2 import NoncentralChiSquare
from jax_specialops.stats._laws.norm import Normal
from jax_specialops.stats._laws.poisson import Poisson
from jax_specialops.stats._laws.rice import Rice
from jax_specialops.stats._laws.skellam import Skellam
from jax_specialops.stats._laws.skewnorm import SkewNormal
from jax_specialops.stats._laws.t import Student
from jax_specialops.stats._laws.vonmises import VonMises
from jax_specialops.stats._laws.weibull_min import Weibull

norm = continuous("norm", Normal)
lognorm = continuous("lognorm", LogNormal)
expon = continuous("expon", Exponential)
gamma = continuous("gamma", Gamma)
invgamma = continuous("invgamma", InverseGamma)
chi2 = continuous("chi2", ChiSquare)
gengamma = continuous("gengamma", GeneralisedGamma)
beta = continuous("beta", Beta)
t = continuous("t", Student)
f = continuous("f", Fisher)
cauchy = continuous("cauchy", Cauchy)
laplace = continuous("laplace", Laplace)
logistic = continuous("logistic", Logistic)
gumbel_r = continuous("gumbel_r", Gumbel)
weibull_min = continuous("weibull_min", Weibull)
genextreme = continuous("genextreme", ExtremeValue)
genpareto = continuous("genpareto", Pareto)
invgauss = continuous("invgauss", InverseGaussian)
skewnorm = continuous("skewnorm", SkewNormal)
vonmises = continuous("vonmises", VonMises)

poisson = discrete("poisson", Poisson)
binom = discrete("binom", Binomial)
nbinom = discrete("nbinom", NegativeBinomial)
nbinom2 = discrete("nbinom2", NegativeBinomialByMean)
geom = discrete("geom", Geometric)
betabinom = discrete("betabinom", BetaBinomial)

ncx2 = continuous("ncx2", NoncentralChiSquare)
ncf = continuous("ncf", NoncentralFisher)
nct = continuous("nct", NoncentralStudent)
rice = continuous("rice", Rice)
skellam = discrete("skellam", Skellam)

__all__ = [
    "ContinuousDistribution",
    "DiscreteDistribution",
    "Distribution",
    "beta",
    "betabinom",
    "binom",
    "cauchy",
    "chi2",
    "expon",
    "f",
    "gamma",
    "genextreme",
    "gengamma",
    "genpareto",
    "geom",
    "gumbel_r",
    "invgamma",
    "invgauss",
    "laplace",
    "logistic",
    "lognorm",
    "nbinom",
    "nbinom2",
    "ncf",
    "nct",
    "ncx2",
    "norm",
    "poisson",
    "rice",
    "skellam",
    "skewnorm",
    "t",
    "truncate",
    "vonmises",
    "weibull_min",
]

publish(__name__, __all__)
