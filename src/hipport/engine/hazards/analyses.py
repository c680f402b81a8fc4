"""Importing this registers every analysis. A run in which no rule has an anchor never does."""

from hipport.engine.hazards import (  # noqa: F401
    buffers,
    capability,
    collectives,
    device,
    functions,
    relocatable,
    shared_memory,
    sizes,
    spinlocks,
    warp_synchronous,
)
from hipport.engine.hazards.registry import REGISTERED

__all__ = ["REGISTERED"]
