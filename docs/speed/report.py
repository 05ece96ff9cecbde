"""Draws the charts and rewrites the tables of docs/performance.md from races.csv.

pip install matplotlib && cargo build --release && python3 docs/speed/report.py
"""

import csv
import json
import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt
from bounds import BOUNDS
from matplotlib.figure import Figure

HERE = Path(__file__).parent
QUADRICA = HERE.parent.parent / os.environ.get("CARGO_TARGET_DIR", "target") / "release/quadrica"
# The CPU and back end that the bounds and the charts are for.
CPU, BEST = "zen-5", "avx512-gfni"
OPERATIONS = ("keygen", "sign", "verify")
COLOURS = ("#999999", "#0072b2", "#e69f00")
# The sets of the lowest level, and the offset of each one's label, in points.
LOWEST = {
    "uov-ip": (-10, -13),
    "uov-ip-pkc": (-24, 6),
    "mayo-1": (-14, 7),
    "mayo-2": (-14, -13),
    "snova-i-k": (6, -3),
    "qr-uov-i-q127-l3-aes": (-20, 7),
    "rainbow-i": (-24, -13),
    "sflash-v2": (-22, -13),
    "gemss128": (-24, 7),
    "redgemss128": (-30, 7),
    "meds-21595-parhash": (-35, 7),
    "meds-13220": (-45, -13),
}


class Race(NamedTuple):
    """One set on one back end, in one mode. Each list has a figure for each operation."""

    microseconds: list[float]
    ratios: list[float]


class Entry(NamedTuple):
    """What the catalogue says of a set."""

    public_key: int
    signature: int
    is_insecure: bool


# By back end, set and mode.
Races = dict[tuple[str, str, str], Race]


def read_races() -> Races:
    with (HERE / "races.csv").open(encoding="utf-8-sig", newline="") as file:
        return {
            (row["backend"], row["set"], row["mode"]): Race(
                [float(row[f"{operation}_us"]) for operation in OPERATIONS],
                [float(row[f"{operation}_ratio"]) for operation in OPERATIONS],
            )
            for row in csv.DictReader(file)
            if row["cpu"] == CPU
        }


def read_catalogue() -> dict[str, Entry]:
    sets = json.loads(subprocess.check_output([QUADRICA, "list", "--json"]))
    return {
        each["name"]: Entry(each["public_key_bytes"], each["signature_bytes"], each["insecure"])
        for each in sets
        if "signature_bytes" in each
    }


def names(races: Races, backend: str, pattern: str = ".*") -> list[str]:
    raced = (name for unit, name, mode in races if (unit, mode) == (backend, "steady"))
    return [name for name in raced if re.fullmatch(pattern, name)]


def duration(microseconds: float) -> str:
    unit, scale = next(u for u in (("s", 1e6), ("ms", 1e3), ("µs", 1)) if microseconds >= u[1])
    return f"{float(f'{microseconds / scale:.3g}'):g} {unit}"


def triple(figures: list[float]) -> str:
    return " / ".join(f"{figure:.{0 if figure >= 9.95 else 1}f}" for figure in figures)


def markdown(head: list[str], rows: list[list[str]]) -> str:
    rule = ["---"] + ["---:"] * (len(head) - 1)
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, rule, *rows])


def family_table(races: Races, pattern: str) -> str:
    head = ["Set", "Key", "Sign", "Verify", "Ratios, steady", "Ratios, race", "Ours / bound"]
    rows = []
    for name in names(races, BEST, pattern):
        steady, cold = races[BEST, name, "steady"], races[BEST, name, "race"]
        bounds = zip(steady.microseconds, BOUNDS.get(name, ()), strict=False)
        distances = triple([1e3 * ours / bound for ours, bound in bounds])
        times = map(duration, steady.microseconds)
        rows.append([f"`{name}`", *times, triple(steady.ratios), triple(cold.ratios), distances])
    width = len(head) - all(not row[-1] for row in rows)
    return markdown(head[:width], [row[:width] for row in rows])


def backends_table(races: Races) -> str:
    """Both races of a set have the same peer, so the quotient of their ratios is free of drift."""

    def slowdown(backend: str, name: str) -> str:
        best, other = (races[unit, name, "steady"].ratios for unit in (BEST, backend))
        return triple([fast / slow for fast, slow in zip(best, other, strict=True)])

    backends = list(dict.fromkeys(backend for backend, _, _ in races if backend != BEST))
    everywhere = set.intersection(*(set(names(races, backend)) for backend in backends))
    sets = [name for name in names(races, BEST) if name in everywhere]
    rows = [[f"`{name}`", *(slowdown(backend, name) for backend in backends)] for name in sets]
    return markdown(["Set", *(f"`{backend}`" for backend in backends)], rows)


def rewrite_tables(races: Races) -> None:
    """Each table follows a comment with a pattern for its sets, or with the words "back ends"."""

    def rewrite(marker: re.Match[str]) -> str:
        is_family = marker[2] != "back ends"
        return marker[1] + (family_table(races, marker[2]) if is_family else backends_table(races))

    page = HERE.parent / "performance.md"
    text = re.sub(r"(<!-- races: (.*) -->\n)(\|.*\n)*", rewrite, page.read_text("utf-8"))
    page.write_text(text, "utf-8")


def ratios_chart(races: Races) -> Figure:
    sets = names(races, BEST)
    figure, axes = plt.subplots(figsize=(8, 8), layout="constrained")
    for k, (operation, colour) in enumerate(zip(OPERATIONS, COLOURS, strict=True)):
        places = [row + 0.27 * (k - 1) for row in range(len(sets))]
        lengths = [races[BEST, name, "steady"].ratios[k] - 1 for name in sets]
        axes.barh(places, lengths, 0.27, left=1, label=operation, color=colour)
    axes.set_yticks(range(len(sets)), sets)
    axes.set(xscale="log", ylim=(len(sets) - 0.4, -0.6), xlabel="the peer's time over ours")
    ticks = [1, 2, 5, 10, 20, 50, 100]
    axes.set_xticks(ticks, [str(tick) for tick in ticks])
    axes.grid(axis="x", alpha=0.3)
    axes.legend(loc="upper right")
    return figure


def sizes_chart(races: Races, catalogue: dict[str, Entry]) -> Figure:
    styles = {
        False: ("o", "#0072b2", "no known break"),
        True: ("x", "#d55e00", "broken, or below its claim"),
    }
    figure, panels = plt.subplots(1, 2, figsize=(11, 5), sharey=True, layout="constrained")
    for axes, part in zip(panels, ("public_key", "signature"), strict=True):
        for name, offset in LOWEST.items():
            marker, colour, _ = styles[catalogue[name].is_insecure]
            point = getattr(catalogue[name], part), races[BEST, name, "steady"].microseconds[1]
            axes.scatter(*point, marker=marker, color=colour)
            axes.annotate(name, point, offset, textcoords="offset points", color=colour, size=8)
        axes.set(xscale="log", yscale="log", xlabel=f"{part.replace('_', ' ')}, bytes")
        axes.margins(0.12)
        axes.grid(alpha=0.3)
    for marker, colour, label in styles.values():
        panels[0].scatter([], [], marker=marker, color=colour, label=label)
    panels[0].set_ylabel("time to sign, µs")
    panels[0].legend(loc="upper left")
    return figure


def main() -> None:
    races = read_races()
    rewrite_tables(races)
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "quadrica"})
    charts = {"ratios": ratios_chart(races), "sizes": sizes_chart(races, read_catalogue())}
    for name, figure in charts.items():
        figure.savefig(HERE / f"{name}.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
