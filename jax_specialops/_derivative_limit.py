"""The one limit on derivatives in the variable, for kernels that keep a series of fixed length."""

# kHighestDerivative in kernels/math/highest_derivative.h; a test holds the two together.
HIGHEST_DERIVATIVE = 16


def check_derivative(function: str, order: float) -> None:
    if order > HIGHEST_DERIVATIVE:
        raise NotImplementedError(f"{function}: derivatives go up to order {HIGHEST_DERIVATIVE}")
