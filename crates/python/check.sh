#!/usr/bin/env bash
# Builds the Python package and runs its tests, in a virtual environment under target/. It needs
# Linux, and python3 with venv. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../.."

target="$(mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "${CARGO_TARGET_DIR:-target}" && pwd)"
python="$target/python/bin/python"
[[ -x $python ]] || python3 -m venv "$target/python"
"$python" -m pip install --quiet --disable-pip-version-check --no-compile \
    pytest mypy numpy galois 'dask[distributed]'

# Naming a test gives the features of `cargo test --workspace`, so what that built is reused.
# maturin would choose others, and compile the algebra again.
PYO3_BUILD_EXTENSION_MODULE=1 cargo build --locked --release --workspace --lib --test cli
install "$target/release/lib_quadrica.so" crates/python/package/quadrica/_quadrica.abi3.so

export PYTHONPATH="$PWD/crates/python/package" MYPYPATH="$PWD/crates/python/package"
export QUADRICA_CLI="$target/release/quadrica" QUADRICA_LIBRARY="$target/release/libquadrica.so"
"$python" -m pytest --quiet "$@"
# This checks the types, and that the stubs match the module.
"$python" -m mypy.stubtest --mypy-config-file pyproject.toml --allowlist crates/python/tests/unstubbed.txt quadrica
