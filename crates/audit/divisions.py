"""Checks that no division instruction sees a secret, on x86-64. It needs GDB and objdump.

    python3 crates/audit/divisions.py AUDIT [--backend NAME] SET...

A division takes a time that depends on its operands, and Valgrind does not report one. So this stops
a release build of quadrica-audit at every division in it, with the secrets of several seeds. Sizes
are the same for each seed, and a secret operand is not.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

SEEDS = ("1", "2", "3")

# An instruction in a loop is watched only this many times for each set.
MOST_HITS = 40

# A length that follows from a public count, such as that of the roots, takes a few small values.
LARGEST_LENGTH = 1 << 13
MOST_LENGTHS = 4

# These divide larger lengths that vary with the seed, and are public all the same.
PUBLIC = {
    "quadrica::schemes::hfe::dualmodems::commitment::points": "the last leaf that a signature opens",
    "quadrica::schemes::hfe::dualmodems::encoding::Slots::read": "the last leaf that a signature opens",
    "quadrica::schemes::meds::sampling::Sampler::fill": "the number of rounds that draw, or draw again",
    "quadrica::schemes::meds::seeds::Seeds::from_path": "the number of seeds that a signature reveals",
    "quadrica::schemes::meds::seeds::Seeds::grow": "the number of seeds that a signature reveals",
    "quadrica_algebra::small::tensor::value::PublicValue::add_vartime": "only verifiers call it",
    "quadrica_algebra::small::tensor::value::add_row": "only verifiers call it",
}

WIDTHS = {"BYTE": "char", "WORD": "short", "DWORD": "int", "QWORD": "long"}

Operands = tuple[int, int]


def register(name: str) -> str:
    """GDB's name for a register."""
    return "$" + re.sub(r"^(r\d+)b$", r"\1l", name)


def divisions(binary: str) -> dict[int, tuple[str, str]]:
    """For each division's address, its function and a GDB expression for its divisor."""
    command = [
        "objdump",
        "--disassemble",
        "--demangle",
        "--no-show-raw-insn",
        "-Mintel",
        binary,
    ]
    found, function = {}, ""
    for line in subprocess.check_output(command, text=True).splitlines():
        if label := re.fullmatch(r"[0-9a-f]+ <(.*)>:", line):
            # Without the hashes of crates, and the brackets around types.
            function = re.sub(r"\[\w+\]|[<>]", "", label[1])
        elif division := re.fullmatch(r" *([0-9a-f]+):\s+i?div\s+(.*?)\s*(#.*)?", line):
            if memory := re.fullmatch(r"(\w+) PTR \[(.*)\]", division[2]):
                address = re.sub(r"\br\w+", r"(long)$\g<0>", memory[2])
                divisor = f"*(unsigned {WIDTHS[memory[1]]}*)({address})"
            else:
                divisor = register(division[2])
            found[int(division[1], 16)] = (function, divisor)
    return found


def gdb_script(binary: str, sites: dict[int, tuple[str, str]]) -> str:
    """Prints the dividend and the divisor of each site that is reached."""
    symbols = subprocess.check_output(["nm", binary], text=True)
    main = next(int(line.split()[0], 16) for line in symbols.splitlines() if line.endswith(" main"))
    lines = ["set language c", "set breakpoint always-inserted on", "starti"]
    for address, (_, divisor) in sites.items():
        lines += [
            f"break *((char*)&main + {address - main})",
            f"enable count {MOST_HITS} $bpnum",
            "commands",
            "silent",
            f'printf "[{address}, %lu, %lu]\\n", $rax, (unsigned long){divisor}',
            "continue",
            "end",
        ]
    return "\n".join([*lines, "continue", "quit $_exitcode"])


def trace(script: Path, command: list[str]) -> dict[int, set[Operands]]:
    """The operands that each site has in one run."""
    output = subprocess.check_output(["gdb", "-nx", "-batch", "-x", script, "--args", *command])
    seen = defaultdict(set)
    for line in re.findall(rb"^\[\d+, \d+, \d+\]$", output, re.MULTILINE):
        address, dividend, divisor = json.loads(line)
        seen[address].add((dividend, divisor))
    return seen


def is_suspect(runs: list[set[Operands]]) -> bool:
    """Whether the operands of one site differ between seeds by more than lengths could."""
    runs = [run for run in runs if run]
    varying = set.union(*runs) - set.intersection(*runs)
    return len(varying) > MOST_LENGTHS or any(max(pair) > LARGEST_LENGTH for pair in varying)


def suspects(script: Path, commands: list[list[str]]) -> tuple[int, list[int]]:
    """How many sites the commands reach, and those that are suspect."""
    runs = [trace(script, command) for command in commands]
    reached = {address for run in runs for address in run}
    return len(reached), [at for at in reached if is_suspect([run[at] for run in runs])]


def main(binary: str, *arguments: str) -> int:
    """Returns the exit status."""
    split = 2 if arguments[0] == "--backend" else 0
    options, sets = arguments[:split], arguments[split:]
    sites = divisions(binary)
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "commands")
        script.write_text(gdb_script(binary, sites))
        if not suspects(script, [[binary, "divide", seed] for seed in SEEDS])[1]:
            sys.exit("the check missed a deliberate division of a secret")
        status = 0
        for name in sets:
            count, found = suspects(script, [[binary, *options, "run", s, name] for s in SEEDS])
            print(f"{name}: {count} of {len(sites)} divisions run, {len(found)} vary", flush=True)
            for address in found:
                function = sites[address][0]
                reasons = [why for path, why in PUBLIC.items() if function.startswith(path)]
                print(f"  {address:#x} in {function}: {reasons[0] if reasons else 'SUSPECT'}")
                status |= not reasons
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
