"""The emitter for CUDA: it writes a region's source, which NVRTC compiles."""

from jax_specialops._cuda.source import TYPES
from jax_specialops._fuse.cuda import calls, timing
from jax_specialops._fuse.schedule.device import Device

DEVICE = Device(
    TYPES,
    lambda _: True,
    timing.schedules,
    calls.run_walk,
    timing.FINISHING,
    calls.run_map,
    scatter_elements=2**17,
)
