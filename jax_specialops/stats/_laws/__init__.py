"""A file for each law, and for what a few of them share."""
