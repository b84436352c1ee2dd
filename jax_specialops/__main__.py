"""`python -m jax_specialops` describes the installation."""

from jax_specialops import show_config

if __name__ == "__main__":
    show_config()
