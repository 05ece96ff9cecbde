#!/usr/bin/env bash
# Writes include/quadrica.h from the Rust source. With --check, fails if it is out of date.
# It needs cbindgen 0.29, which Debian 12 calls cbindgen-web.
set -euo pipefail
cd "$(dirname "$0")"

# cbindgen can prefix the codes only with the whole name of their enumeration.
header="$(cbindgen --quiet --config cbindgen.toml src/lib.rs | sed 's/QUADRICA_CODE_/QUADRICA_/')"
if [[ ${1:-} == --check ]]; then
    diff -u include/quadrica.h - <<<"$header"
else
    echo "$header" >include/quadrica.h
fi
