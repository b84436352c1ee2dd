"""The hypergeometric functions from Arb, with derivatives in the variable by DLMF 16.3.1."""

from math import prod

from support.from_arb import to_working_precision


def in_arb(*balls):
    """Of real or complex balls. The number of parameters says which function it is."""
    *parameters, z = balls
    return getattr(z, f"hypgeom_{len(parameters) - 1}f1")(*parameters)


def hypergeometric(*arguments, order=0):
    def derivative(*balls):
        *upper, lower, z = balls
        factor = prod(a.rising(order) for a in upper) / lower.rising(order)
        if factor == 0:
            return factor
        return factor * in_arb(*(p + order for p in (*upper, lower)), z)

    return to_working_precision(derivative, *arguments)
