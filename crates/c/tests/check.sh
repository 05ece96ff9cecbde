#!/usr/bin/env bash
# Compiles and runs the C side. It is not part of `cargo test`, which needs no C compiler.
#
#     check.sh [target/release]     which, if given, is already built
set -euo pipefail
cd "$(dirname "$0")/../../.."

[[ $# == 1 ]] || cargo build --locked --release -p quadrica-c -p quadrica-cli
libraries="$(cd "${CARGO_TARGET_DIR:-target}/release" && pwd)"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
flags=(-O2 -Wall -Wextra -Wpedantic -Werror -Icrates/c/include -Icrates/c/nist)

# The example uses the installed shared library, and the tests the static one.
crates/c/install.sh "$scratch/prefix"
PKG_CONFIG_PATH="$scratch/prefix/lib/pkgconfig" pkg-config --cflags --libs quadrica |
    xargs cc -std=c99 -Wall -Wextra -Wpedantic -Werror crates/c/examples/sign.c -o "$scratch/sign"
LD_LIBRARY_PATH="$scratch/prefix/lib" "$scratch/sign"
if [[ $OSTYPE == linux* ]]; then
    LC_ALL=C readelf -d "$scratch/prefix/lib/libquadrica.so" | grep -F 'soname: [libquadrica.so]'
fi

flags+=(-DQUADRICA_SCHEME=redgemss128)
cc -std=c99 "${flags[@]}" crates/c/tests/interface.c crates/c/nist/sign.c -o "$scratch/interface" \
    "$libraries/libquadrica.a" -lpthread -ldl -lm
"$scratch/interface"

# Takes the name of a test, and its arguments.
run() {
    cc -std=c99 "${flags[@]}" "crates/c/tests/$1.c" -o "$scratch/$1" "$libraries/libquadrica.a" -lpthread -ldl -lm
    "$scratch/$1" "${@:2}"
}
run damaged_keys
run streams
run encrypted_keys crates/quadrica/tests/format-1/encrypted-and-text/mayo-1.key

# The command line's files for the seed 0, 1, ..., 31, which key_files.c compares with its own.
quadrica() { (cd "$scratch" && "$libraries/quadrica" "$@" >/dev/null); }
for set in redgemss128 uov-r2-is-pkc-skc uov:q=16,n=24,m=8; do
    quadrica keygen $set --allow-insecure --seed "$(printf %02x {0..31})" --out $set
done
for file in uov-r2-is-pkc-skc.{key,pub}; do
    for layout in oqs-provider bouncy-castle; do
        quadrica convert $file --to $layout --out $layout.pem.$file
        quadrica convert $file --to $layout --der --out $layout.der.$file
    done
done
run key_files crates/quadrica/tests/format-1 "$scratch"

cc -std=c99 "${flags[@]}" -fsyntax-only -DQUADRICA_VOID_RANDOMBYTES crates/c/nist/sign.c
c++ -std=c++11 "${flags[@]}" -fsyntax-only -x c++ crates/c/include/quadrica.h crates/c/nist/api.h
echo "the C interface passes"
