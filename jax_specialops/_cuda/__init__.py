"""From source to cached machine code, for built-in and fused kernels alike."""
