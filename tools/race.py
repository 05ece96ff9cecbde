#!/usr/bin/env python3
"""Races two signature libraries through NIST's interface, and records the result.

A library is a shared object as nistrun.c describes it, or the name of one of quadrica's sets.
Both modes are run, and their rows in docs/speed/races.csv are added or replaced.
It needs a C compiler and OpenSSL's headers.
"""

import argparse
import csv
import os
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release"
OPERATIONS = ("keygen", "sign", "verify")
KEY = ("cpu", "backend", "set", "mode")

SIZES = """
#include <stddef.h>
#include "api.h"
void nist_sizes(size_t out[3]) {
    out[0] = CRYPTO_PUBLICKEYBYTES, out[1] = CRYPTO_SECRETKEYBYTES, out[2] = CRYPTO_BYTES;
}
"""

Row = dict[str, str]


def run(*command: str | Path, text: str | None = None) -> str:
    """Its standard output. If it fails, it has said why, and so this program ends."""
    try:
        return subprocess.check_output(command, input=text or "", text=True, cwd=ROOT)
    except subprocess.CalledProcessError:
        raise SystemExit(f"{command[0]} failed") from None


def library(name: str, folder: Path) -> Path:
    """The shared object of this name, or else the set of this name as one."""
    if Path(name).is_file():
        return Path(name).resolve()
    if f'"{name}"' not in (ROOT / "crates/c/nist/sets.h").read_text("utf-8"):
        raise SystemExit(f"{name!r} is neither a file nor a set")
    output = folder / f"{name}.so"
    flags = ["-O2", "-shared", "-fPIC", f"-DQUADRICA_SCHEME={name.replace('-', '_')}"]
    sources = ["-Icrates/c/nist", "crates/c/nist/sign.c", "-x", "c", "-", "-x", "none"]
    run("cc", *flags, "-o", output, *sources, RELEASE / "libquadrica.a", "-lm", text=SIZES)
    return output


def results(report: str, multiples: list[float]) -> Row:
    """The columns that come from one report of nistrun."""
    title = re.match(r"rounds (\d+), .* outputs (\w+)", report)
    times = re.findall(r"A +([\d.]+) us +B +([\d.]+) us +B/A +([\d.]+)", report)
    assert title, report
    row = {"rounds": title[1], "outputs": title[2]}
    for operation, (ours, peer, ratio), multiple in zip(OPERATIONS, times, multiples, strict=True):
        row[f"{operation}_us"] = ours
        row[f"{operation}_peer_us"] = f"{float(peer) * multiple:.1f}"
        row[f"{operation}_ratio"] = f"{float(ratio) * multiple:.2f}"
    return row


def record(data: Path, new: list[Row]) -> None:
    """Each row takes the place of one for the same machine, set and mode, or else comes last."""
    old = list(csv.DictReader(data.read_text("utf-8-sig").splitlines())) if data.exists() else []
    rows = {tuple(row[column] for column in KEY): row for row in [*old, *new]}
    staged = data.with_suffix(".new")
    with staged.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(new[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows.values())
    staged.replace(data)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", help="a set of quadrica, or a shared object")
    parser.add_argument("theirs", help="the same for the peer")
    parser.add_argument("--peer", required=True, help="the peer's name and version")
    parser.add_argument("--cpu", required=True, help="a short name for this CPU, such as zen-5")
    parser.add_argument("--seconds", type=float, default=5, help="for each mode")
    parser.add_argument("--data", type=Path, default=ROOT / "docs/speed/races.csv")
    parser.add_argument(
        "--multiples",
        type=float,
        nargs=3,
        default=[1, 1, 1],
        metavar=("KEY", "SIGN", "VERIFY"),
        help="the peer's times over those of THEIRS, if that only stands in for it",
    )
    parser.add_argument("--built", action="store_true", help="take the release build as it is")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    if not options.built:
        run("cargo", "build", "--quiet", "--release")
    backend = os.environ.get("QUADRICA_BACKEND") or run(RELEASE / "quadrica", "backends").split()[0]
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        harness = folder / "nistrun"
        run("cc", "-O2", "-rdynamic", "tools/nistrun.c", "-o", harness, "-ldl", "-lcrypto")
        libraries = [library(each, folder) for each in (options.ours, options.theirs)]
        for mode in ("steady", "race"):
            report = run(harness, mode, *libraries, str(options.seconds))
            print(f"{mode}: {report}")
            key = (options.cpu, backend, libraries[0].stem, mode)
            row = dict(zip(KEY, key, strict=True)) | {"peer": options.peer}
            rows.append(row | results(report, options.multiples))
    record(options.data, rows)


if __name__ == "__main__":
    main()
