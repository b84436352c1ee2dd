"""Write the headers under kernels/math/generated/, or check that they are current."""

import argparse
import importlib
import sys
from pathlib import Path

import emit

TOOLS = Path(__file__).resolve().parent
GENERATED = TOOLS.parent / "kernels" / "math" / "generated"


def main() -> int:
    known = sorted(path.stem.removeprefix("fit_") for path in TOOLS.glob("fit_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=known, help=f"any of: {', '.join(known)}")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    options = parser.parse_args()
    if unknown := set(options.families) - set(known):
        parser.error(f"no such family: {', '.join(sorted(unknown))}")
    stale = []
    for family in options.families:
        text = emit.header(f"fit_{family}.py", importlib.import_module(f"fit_{family}").sections())
        path = GENERATED / f"{family}.h"
        if not options.check:
            path.write_text(text)
        elif not path.exists() or path.read_text() != text:
            stale.append(path.name)
    if stale:
        print(f"out of date: {', '.join(stale)}; run python tools/generate.py", file=sys.stderr)
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
