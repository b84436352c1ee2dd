"""Reaches the CPU's slower loops."""

from contextlib import contextmanager

from jax_specialops._core import backends


@contextmanager
def instruction_set(name):
    """Calls are asynchronous, so read their results inside it."""
    before = backends.cpu.instruction_set()
    backends.cpu.use_instruction_set(name)
    try:
        yield
    finally:
        backends.cpu.use_instruction_set(before)
