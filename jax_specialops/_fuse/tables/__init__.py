"""Steps of a fused graph that read a table in place of a function. See docs/architecture.md."""
