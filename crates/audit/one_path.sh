#!/usr/bin/env bash
# Counts the instructions in each attempt of the oblivious signer, outside the C library's allocator
# and copies. After the first, which prepares the key, there may be one count for an attempt that
# succeeds and one for an attempt that fails.
#
#     crates/audit/one_path.sh AUDIT     where AUDIT is a release build of quadrica-audit
set -euo pipefail
[[ $# == 1 ]] || { sed -n '6s/^# *//p' "$0" >&2; exit 2; }
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
attempt='<quadrica_algebra::gf2n::hfe::CentralMap>::preimage_oblivious'
# Wiping a block takes a few instructions more or fewer with its alignment, so each gets a page.
export GLIBC_TUNABLES=glibc.malloc.mmap_threshold=0:glibc.malloc.tcache_count=0

for set in gemss:n=130,d=65,delta=4,v=4,rounds=8 gui-184 dualmodems-toy; do
    rm -f "$scratch"/*
    valgrind --quiet --tool=callgrind --callgrind-out-file="$scratch/part" --compress-strings=no \
        --toggle-collect=$attempt --dump-after=$attempt "$1" run 4 $set
    rm -f "$scratch/part" "$scratch/part.1"
    # A line of costs after one of calls is that of the callee.
    counts="$(for part in "$scratch"/part.*; do
        awk -v audit="ob=$(realpath "$1")" '/^ob=/ { own = $0 == audit } /^calls=/ { getline; next }
            own && /^[-+*0-9]/ { sum += $2 } END { print sum }' "$part"
    done | sort -n)"
    echo "$set: $(wc -l <<<"$counts") attempts of $(uniq <<<"$counts" | xargs) instructions"
    (($(wc -l <<<"$counts") >= 5 && $(uniq <<<"$counts" | wc -l) <= 2 && ${counts%%$'\n'*} > 0)) || exit 1
done
