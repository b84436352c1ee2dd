"""Cuts a graph on arrays into regions, each of which is one loop, and parts left to XLA."""
