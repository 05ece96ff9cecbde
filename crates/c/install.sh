#!/usr/bin/env bash
# Installs the header, the libraries and quadrica.pc: install.sh [PREFIX]
#
# Run `cargo build --release -p quadrica-c` first; this builds nothing, so that it can run as root.
# PREFIX is /usr/local by default. LIBDIR replaces PREFIX/lib, and DESTDIR stages the files elsewhere.
set -euo pipefail
root="$(cd "$(dirname "$0")/../.." && pwd)"
built="${CARGO_TARGET_DIR:-$root/target}/release"

fail() {
    echo "error: $1" >&2
    exit 2
}

absolute() {
    if [[ $1 == /* ]]; then echo "$1"; else echo "$PWD/$1"; fi
}

[[ $# -le 1 && ${1:-} != -* ]] || fail "usage: install.sh [PREFIX]"
[[ -f $built/libquadrica.a ]] || fail "run \`cargo build --release -p quadrica-c\` first"
prefix="$(absolute "${1:-/usr/local}")"
libdir="$(absolute "${LIBDIR:-$prefix/lib}")"
[[ $prefix$libdir != *[[:cntrl:]\"\$#\\]* ]] || fail 'pkg-config cannot take a path with ", $, # or \'
include="${DESTDIR:-}$prefix/include" lib="${DESTDIR:-}$libdir"

mkdir -p "$include" "$lib/pkgconfig"
install -m 644 "$root/crates/c/include/quadrica.h" "$include"
install -m 644 "$built/libquadrica.a" "$lib"
for shared in "$built"/libquadrica.{so,dylib}; do
    [[ ! -f $shared ]] || install -m 755 "$shared" "$lib"
done
if [[ -f $built/libquadrica.dylib ]]; then
    install_name_tool -id "$libdir/libquadrica.dylib" "$lib/libquadrica.dylib"
fi
cat >"$lib/pkgconfig/quadrica.pc" <<END
includedir=$prefix/include
libdir=$libdir

Name: quadrica
Description: Multivariate and matrix-code signatures
Version: $(sed -n 's/^version = "\(.*\)"$/\1/p' "$root/Cargo.toml")
Cflags: "-I\${includedir}"
Libs: "-L\${libdir}" -lquadrica
Libs.private: -lpthread -ldl -lm
END
chmod 644 "$lib/pkgconfig/quadrica.pc"
