"""One run's rates, as run.py saves them for compare.py and report.py."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path


@dataclass
class Results:
    # The device and the size of the inputs. Runs compare only if this is the same.
    setup: str
    elements_per_second: dict[str, float] = field(default_factory=dict)
    # By row, the rates of a copy and of each other library; and those libraries' versions.
    peers: dict[str, dict[str, float]] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)

    def add(self, row: str, rate: float, **peers: float) -> None:
        if row in self.elements_per_second:
            raise ValueError(f"two rows are called {row!r}: give one of the cases a note")
        self.elements_per_second[row] = float(f"{rate:.4g}")
        if peers:
            self.peers[row] = {name: float(f"{other:.4g}") for name, other in peers.items()}

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n")

    @classmethod
    def load(cls, path: Path) -> "Results":
        return cls(**json.loads(path.read_text()))

    @classmethod
    def joined(cls, parts: list["Results"]) -> "Results":
        whole = cls(parts[0].setup, versions=parts[0].versions)
        for row, rate, peers in sorted(
            (row, rate, part.peers.get(row, {}))
            for part in parts
            for row, rate in part.elements_per_second.items()
        ):
            whole.add(row, rate, **peers)
        return whole
