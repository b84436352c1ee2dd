"""The declarations of the distributions' cdfs and quantiles."""

from jax_specialops._core.registry import Family
from jax_specialops._core.singularities import UNIT_INTERVAL

_family = Family("incomplete")

gammainc = _family.declare("gammainc", "a x")
gammaincc = _family.declare("gammaincc", "a x")
log_gammainc = _family.declare("log_gammainc", "a x")
log_gammaincc = _family.declare("log_gammaincc", "a x")
gammaincinv = _family.declare("gammaincinv", "a y", domain=UNIT_INTERVAL)
gammainccinv = _family.declare("gammainccinv", "a y", domain=UNIT_INTERVAL)
gammaincinv_exp = _family.declare("gammaincinv_exp", "a y")
gammainccinv_exp = _family.declare("gammainccinv_exp", "a y")
log_gammainc_diff = _family.declare("log_gammainc_diff", "a lo hi")

betainc = _family.declare("betainc", "a b x", domain=UNIT_INTERVAL)
betaincc = _family.declare("betaincc", "a b x", domain=UNIT_INTERVAL)
log_betainc = _family.declare("log_betainc", "a b x", domain=UNIT_INTERVAL)
log_betaincc = _family.declare("log_betaincc", "a b x", domain=UNIT_INTERVAL)
betaincinv = _family.declare("betaincinv", "a b y", domain=UNIT_INTERVAL)
betainccinv = _family.declare("betainccinv", "a b y", domain=UNIT_INTERVAL)
betaincinv_exp = _family.declare("betaincinv_exp", "a b y")
# For the laws of `stats`.
betainccinv_exp = _family.declare_form("betainccinv_exp", "a b y", rows_of="betainccinv_exp")
log_betainc_diff = _family.declare("log_betainc_diff", "a b lo hi")

stdtr = _family.declare("stdtr", "df t")
log_stdtr = _family.declare("log_stdtr", "df t")
stdtrit = _family.declare("stdtrit", "df p", domain=UNIT_INTERVAL)
stdtrit_exp = _family.declare("stdtrit_exp", "df y")
log_stdtr_diff = _family.declare("log_stdtr_diff", "df lo hi")
