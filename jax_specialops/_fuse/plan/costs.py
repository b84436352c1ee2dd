"""Whether a region is worth a loop of ours, or is better left to XLA."""

from jax_specialops._fuse import schedule
from jax_specialops._fuse.graph import lookups
from jax_specialops._fuse.graph.operations import operation
from jax_specialops._fuse.plan.region import Region, position
from jax_specialops._fuse.plan.targets import Target

# Lets tests reach the kernels with small arrays.
FUSES_EVERYTHING = False
SLIGHT = "is cheap and elementwise, so XLA can join it to its neighbours"
# With fewer elements, JAX's own steps are left to XLA: around a reduction, and in a map.
_FEWEST_TERMS, _FEWEST_MAPPED = 256, 2**16


def reason_against(region: Region, target: Target, is_large: bool) -> str | None:
    """`is_large` if XLA might store far more than the function's operands and results."""
    steps = [step for step in region.graph.steps if step.primitive is not position]
    if not region.graph.inputs or not (steps or FUSES_EVERYTHING):
        return "computes nothing from an array"
    if not schedule.can_run(region, target.device, target.knows_sizes):
        is_looped = is_large and target.knows_sizes and region.reductions
        return None if is_looped else "has no kernel of that shape on this platform"
    has_table = any(step.primitive is lookups.polynomial for step in steps)
    if FUSES_EVERYTHING or has_table or (is_large and region.reductions):
        return None
    if len(steps) == 1:
        return "is a single step"
    device, longest = target.device, max(region.count([axis]) for axis in region.axes)
    assert device
    if longest < device.fewest_lanes and region.elements < longest * device.fewest_lanes:
        return "has only short axes"
    # Where a map is no faster than XLA's, it pays only if it saves passes of our own.
    specials = sum(bool((own := operation(step)) and own.is_special) for step in steps)
    if specials > (not (device.map or region.reductions)):
        return None
    if region.reductions:
        return None if region.elements >= _FEWEST_TERMS else "is tiny"
    is_worth = device.map and schedule.is_plain_map(region)
    return None if is_worth and region.elements >= _FEWEST_MAPPED else SLIGHT
