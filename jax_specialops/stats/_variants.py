"""The laws in NumPyro's other parameters, which would lose digits on their way to SciPy's."""

from jax_specialops.stats._family import continuous, discrete
from jax_specialops.stats._laws.binom import BinomialByLogit
from jax_specialops.stats._laws.expon import Exponential
from jax_specialops.stats._laws.gamma import Gamma
from jax_specialops.stats._laws.lognorm import LogNormalByLogMedian
from jax_specialops.stats._laws.nbinom2 import NegativeBinomialByLogit

gamma_by_rate = continuous("gamma", Gamma, "rate")
expon_by_rate = continuous("expon", Exponential, "rate")
lognorm_by_log_median = continuous("lognorm", LogNormalByLogMedian)
binom_by_logit = discrete("binom", BinomialByLogit)
nbinom_by_logit = discrete("nbinom", NegativeBinomialByLogit)
