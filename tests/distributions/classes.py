"""Arguments for every NumPyro class. Those that NumPyro lacks come with SciPy's twin."""

import numpy as np
from scipy import stats

TWO, SHARES = np.array([1.5, 2.5]), np.array([0.2, 0.3, 0.5])
SUBCLASSES = {
    **dict.fromkeys(
        ["Chi2", "Exponential", "HalfCauchy", "HalfNormal", "Poisson", "GeometricLogits"], (TWO,)
    ),
    **dict.fromkeys(
        ["Beta", "Gamma", "InverseGamma", "Weibull", "Pareto", "GammaPoisson", "NegativeBinomial2"],
        (TWO, 3.5),
    ),
    **dict.fromkeys(
        ["Normal", "LogNormal", "Cauchy", "Laplace", "Logistic", "Gumbel", "Levy", "VonMises"],
        (TWO, 0.7),
    ),
    "StudentT": (5.0, TWO, 0.7),
    "BetaProportion": (0.3, TWO),
    "BetaBinomial": (TWO, 3.5, 12),
    "BinomialProbs": (TWO / 4, 12),
    "BinomialLogits": (TWO - 2, 12),
    "GeometricProbs": (TWO / 4,),
    "NegativeBinomialProbs": (3.5, TWO / 4),
    "NegativeBinomialLogits": (3.5, TWO - 2),
    "Dirichlet": (5 * SHARES,),
    "MultinomialProbs": (SHARES, 12),
    "MultinomialLogits": (SHARES, 12),
}
FURTHER = {
    "GeneralizedGamma": ((2.0, -1.5, 3.0), stats.gengamma(2, -1.5, scale=3)),
    "FisherSnedecor": ((3.0, 9.0), stats.f(3, 9)),
    "GeneralizedExtremeValue": ((1.0, 2.0, 0.2), stats.genextreme(-0.2, 1, 2)),
    "GeneralizedPareto": ((1.0, 2.0, -0.2), stats.genpareto(-0.2, 1, 2)),
    "InverseGaussian": ((2.0, 3.0), stats.invgauss(2 / 3, scale=3)),
    "SkewNormal": ((1.0, 2.0, -3.0), stats.skewnorm(-3, 1, 2)),
    "NoncentralChi2": ((3.0, 5.0, 2.0), stats.ncx2(3, 5, scale=2)),
    "NoncentralF": ((3.0, 9.0, 5.0), stats.ncf(3, 9, 5)),
    "NoncentralStudentT": ((5.0, -2.0, 1.0, 3.0), stats.nct(5, -2, 1, 3)),
    "Rice": ((3.0, 2.0), stats.rice(1.5, scale=2)),
    "Skellam": ((2.0, 5.0), stats.skellam(2, 5)),
}
CHOOSERS = "Binomial", "Geometric", "Multinomial", "NegativeBinomial"
