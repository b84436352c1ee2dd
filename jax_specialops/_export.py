"""Lets jax.export serialise programs that call our kernels."""

from jax.export import DisabledSafetyCheck

from jax_specialops._core import backends


def custom_call_checks() -> list[DisabledSafetyCheck]:
    """The checks that jax.export must skip to accept this package's custom calls, and no others.

    A released custom call never changes. Import jax_specialops before running the exported program.

    >>> import jax
    >>> import jax_specialops as so
    >>> exported = jax.export.export(jax.jit(so.j0), disabled_checks=so.custom_call_checks())(1.0)
    >>> print(f"{exported.call(1.0):.5f}")
    0.76520
    """
    fused = backends.FUSED_TARGET, backends.FUSED_SUMS_TARGET, backends.FUSED_BLOCKS_TARGET
    targets = [*backends.targets(backends.cpu), *fused, *backends.cpu.lookup_handlers()]
    return list(map(DisabledSafetyCheck.custom_call, sorted(targets)))
