#!/usr/bin/env bash
# Compiles and runs every_set.c: on the best back end, on each other one, and under Valgrind.
#
#     every_set.sh [--all] [LIBRARY]
#
# --all adds the sets that take seconds to sign. Without LIBRARY, it builds the release libquadrica.a.
set -euo pipefail
all=false
[[ ${1:-} != --all ]] || { all=true && shift; }
library="${1:+$(realpath "$1")}"
cd "$(dirname "$0")/../../.."
unset QUADRICA_BACKEND

if [[ -z $library ]]; then
    cargo build --locked --release -p quadrica-c
    library="${CARGO_TARGET_DIR:-target}/release/libquadrica.a"
fi
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
program="$scratch/every_set"
cc -std=c99 -O2 -Wall -Wextra -Wpedantic -Werror -Icrates/c/include crates/c/tests/every_set.c \
    "$library" -lpthread -ldl -lm -o "$program"

quick=() slow=() slowest=()
for set in $(sed -n 's/^#define.*"\(.*\)"$/\1/p' crates/c/nist/sets.h); do
    case $set in
    fgemss256 | *gui-448* | dualmodems[0-9]*) slowest+=("$set") ;;
    gemss128 | meds-13220 | meds-21595-parhash) quick+=("$set") ;;
    gemss* | white* | [bc]*gemss256 | fgemss192 | inner-* | *gui-31* | meds-*) slow+=("$set") ;;
    *) quick+=("$set") ;;
    esac
done
# One of each family, field and form of key.
small=(uov-is uov-ip-pkc-skc redgemss128 gemss:n=70,d=130,delta=4,v=4,rounds=2 gui-184 dualmodems-toy
    mayo-2 snova-i-k qr-uov-i-q127-l3-aes rainbow-i-compressed rainbow-2005 sflash-v2 meds-13220 meds-21595-parhash)
# The kernels with the most limbs have the largest frames.
widest=(gemss:n=576,d=34,delta=64,v=4,rounds=1)

if $all; then
    "$program" "${quick[@]}" "${slow[@]}"
    "$program" --brief "${slowest[@]}"
    echo "$((${#quick[@]} + ${#slow[@]})) sets pass in full, and ${#slowest[@]} briefly"
else
    "$program" "${quick[@]}"
    "$program" --brief "${slow[@]}"
    echo "${#quick[@]} sets pass in full, and ${#slow[@]} briefly"
fi

for backend in portable avx2 avx2-vpclmul avx2-gfni avx512 avx512-gfni neon; do
    status=0
    QUADRICA_BACKEND=$backend "$program" --brief "${small[@]}" "${widest[@]}" || status=$?
    case $status in
    0) echo "$backend passes" ;;
    3) echo "$backend cannot run here" ;;
    *) exit $status ;;
    esac
done

valgrind --quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=definite \
    --errors-for-leak-kinds=definite "$program" --brief "${small[@]}"
echo "Valgrind finds nothing"
