"""The emitter for CPUs: it writes code for kernels/runtime/cpu/machine.h, and compiles nothing."""

from jax_specialops._fuse.cpu import assembling, instructions, timing
from jax_specialops._fuse.schedule.device import Device

DEVICE = Device(
    instructions.LETTERS,
    instructions.has,
    timing.schedules,
    assembling.run,
    timing.FINISHING,
    least_long_product=timing.LEAST_LONG_PRODUCT,
    fewest_lanes=timing.FEWEST_LANES,
)
