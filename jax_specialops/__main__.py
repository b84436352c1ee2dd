"""`python -m jax_specialops` describes the installation, or compiles CUDA kernels ahead of use."""

import argparse
import re

from jax_specialops import _precompile, show_config
from jax_specialops._cuda import compiling


def _architecture(text: str) -> str:
    if not (match := re.fullmatch(r"(?:sm_)?(\d\d?)\.?(\d)", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is no compute capability, such as 9.0 or sm_90")
    return f"sm_{match[1]}{match[2]}"


def main() -> None:
    parser = argparse.ArgumentParser("python -m jax_specialops", description=__doc__)
    commands = parser.add_subparsers(dest="command")
    fill = commands.add_parser("precompile", description=_precompile.__doc__, help="fill the cache")
    fill.add_argument("names", nargs="*", help="functions or families; by default all")
    fill.add_argument(
        "--arch",
        action="append",
        type=_architecture,
        help="such as sm_90, and again for another; by default those of the cards that JAX sees",
    )
    fill.add_argument(
        "--dtype", action="append", choices=_precompile.DTYPES, help="likewise; by default float32"
    )
    options = parser.parse_args()
    if not options.command:
        return show_config()
    if not (architectures := options.arch or compiling.architectures()):
        fill.error("JAX sees no NVIDIA card, so name an architecture, as in --arch sm_90")
    try:
        _precompile.precompile(options.names, architectures, options.dtype or ["float32"])
    except (RuntimeError, ValueError) as error:
        raise SystemExit(f"precompile: {error}") from None


if __name__ == "__main__":
    main()
