"""Draws the charts and rewrites the tables of docs/performance.md from races.csv.

pip install matplotlib && python3 docs/speed/report.py
"""

import csv
import re
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt
from bounds import BOUNDS
from matplotlib.figure import Figure

HERE = Path(__file__).parent
# The CPU and back end that the bounds and the charts are for.
MAIN = ("ice-lake", "avx512-gfni")
OPERATIONS = ("keygen", "sign", "verify")
COLOURS = ("#999999", "#0072b2", "#e69f00")
# The sets of the lowest level, and their markers.
MARKERS = {
    "uov-ip": "o",
    "uov-ip-pkc-skc": "s",
    "rainbow-i": "^",
    "gemss128": "v",
    "bluegemss128": "D",
    "redgemss128": "P",
    "gui-184": "*",
    "meds-21595-parhash": "X",
    "meds-9923": "p",
    "meds-13220": "h",
}


class Race(NamedTuple):
    """One set on one machine. Each operation has our time and the peer's in µs, and the ratio."""

    cpu: str
    backend: str
    name: str
    rounds: int
    public_key: int
    signature: int
    results: dict[str, tuple[float, float, float]]

    def is_main(self) -> bool:
        return (self.cpu, self.backend) == MAIN

    def label(self) -> str:
        return f"{self.cpu} {self.backend} {self.name}"


def read_races() -> list[Race]:
    def race(row: dict[str, str]) -> Race:
        results = {
            op: (
                float(row[f"{op}_us"]),
                float(row[f"{op}_peer_us"]),
                float(row[f"{op}_ratio"]),
            )
            for op in OPERATIONS
        }
        sizes = int(row["public_key"]), int(row["signature"])
        return Race(row["cpu"], row["backend"], row["set"], int(row["rounds"]), *sizes, results)

    with (HERE / "races.csv").open(newline="") as file:
        return [race(row) for row in csv.DictReader(file)]


def duration(microseconds: float) -> str:
    unit, scale = next(u for u in (("s", 1e6), ("ms", 1e3), ("µs", 1)) if microseconds >= u[1])
    return f"{float(f'{microseconds / scale:.3g}'):g} {unit}"


def table(races: list[Race]) -> str:
    """A row for each operation where there are bounds, and else one for each set."""
    if all(race.is_main() and race.name in BOUNDS for race in races):
        head = [
            "Set (rounds)",
            "Operation",
            "Ours",
            "Peer",
            "Ratio",
            "Bound",
            "Ours / bound",
        ]
        rows = []
        for race in races:
            for op, nanoseconds in zip(OPERATIONS, BOUNDS[race.name], strict=True):
                (ours, peer, ratio), bound = race.results[op], nanoseconds / 1e3
                name = f"`{race.name}` ({race.rounds})" if op == OPERATIONS[0] else ""
                times = [
                    duration(ours),
                    duration(peer),
                    f"{ratio:.2f}",
                    duration(bound),
                ]
                rows.append([name, op, *times, f"{ours / bound:.1f}"])
    else:
        head = ["Set (rounds)", "Back end"]
        head += [cell for op in ("Key", "Sign", "Verify") for cell in (op, "Peer", "Ratio")]
        rows = [[f"`{race.name}` ({race.rounds})", f"`{race.backend}`"] for race in races]
        for row, race in zip(rows, races, strict=True):
            for ours, peer, ratio in race.results.values():
                row += [duration(ours), duration(peer), f"{ratio:.2f}"]
    rule = ["---"] * 2 + ["---:"] * (len(head) - 2)
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, rule, *rows])


def rewrite_tables(races: list[Race]) -> None:
    """Each table follows a comment with a pattern for "CPU BACKEND SET"."""

    def rewrite(marker: re.Match[str]) -> str:
        chosen = [race for race in races if re.fullmatch(marker[2], race.label())]
        return marker[1] + table(chosen)

    page = HERE.parent / "performance.md"
    text = re.sub(r"(<!-- races: (.*) -->\n)(\|.*\n)*", rewrite, page.read_text("utf-8"))
    page.write_text(text, "utf-8")


def ratios_chart(races: list[Race]) -> Figure:
    figure, axes = plt.subplots(figsize=(8, 8), layout="constrained")
    for k, (op, colour) in enumerate(zip(OPERATIONS, COLOURS, strict=True)):
        places = [row + 0.27 * (k - 1) for row in range(len(races))]
        lengths = [race.results[op][2] - 1 for race in races]
        axes.barh(places, lengths, 0.27, left=1, label=op, color=colour)
    axes.set_yticks(range(len(races)), [race.name for race in races])
    axes.set(xscale="log", ylim=(len(races) - 0.4, -0.6), xlabel="the peer's time over ours")
    ticks = [1, 2, 5, 10, 20, 50, 100, 200]
    axes.set_xticks(ticks, [str(tick) for tick in ticks])
    axes.grid(axis="x", alpha=0.3)
    axes.legend(loc="upper right")
    return figure


def sizes_chart(races: list[Race]) -> Figure:
    figure, panels = plt.subplots(1, 2, figsize=(10, 4.5), sharey=True, layout="constrained")
    for axes, part in zip(panels, ("public_key", "signature"), strict=True):
        for race in races:
            axes.scatter(
                getattr(race, part),
                race.results["sign"][0],
                marker=MARKERS[race.name],
                label=race.name,
            )
        axes.set(xscale="log", yscale="log", xlabel=f"{part.replace('_', ' ')}, bytes")
        axes.grid(alpha=0.3)
    panels[0].set_ylabel("time to sign, µs")
    panels[1].legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def main() -> None:
    races = read_races()
    rewrite_tables(races)
    best = {race.name: race for race in races if race.is_main()}
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "quadrica"})
    for name, figure in [
        ("ratios", ratios_chart([best[name] for name in BOUNDS])),
        ("sizes", sizes_chart([best[name] for name in MARKERS])),
    ]:
        figure.savefig(HERE / f"{name}.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
