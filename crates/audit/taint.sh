#!/usr/bin/env bash
# Valgrind, with every secret marked undefined, on one set of each family and kind of kernel.
#
#     crates/audit/taint.sh AUDIT BACKEND...     where AUDIT is a release build of quadrica-audit
#
# TAINT_ALSO names further sets, and TAINT_ONLY those to take instead.
set -euo pipefail
[[ $# -ge 2 ]] || { sed -n '4s/^# *//p' "$0" >&2; exit 2; }
audit=(valgrind --quiet --error-exitcode=1 "$1")

sets=(
    uov-ip uov-is-pkc-skc rainbow-i-cz rainbow-2005 sflash-v2
    mayo-2 mayo-r2-1 snova-i-k snova-i-s-aes qr-uov-i-q127-l3-aes qr-uov-i-q31-l3-shake
    qr-uov:q=7,l=10,v=30,m=10
    gemss:n=130,d=17,delta=4,v=4,rounds=2           # roots by composition
    gemss:n=100,d=65,delta=4,v=4,rounds=1,salted=1  # by Cartier steps with products
    gemss:n=161,d=65,delta=4,v=4,rounds=1           # by Cartier steps in residues
    gui-184 dualmodems-toy meds-13220
    pmi-plus-84 quad-2-160 quad-16-40 quad-256-20
)
[[ -z ${TAINT_ONLY:-} ]] || read -ra sets <<<"$TAINT_ONLY"

for leak in branch address; do
    if report="$("${audit[@]}" leak $leak 2>&1)" || [[ $report != *"a secret decides"* ]]; then
        printf '%s\nthe check missed a deliberate leak: %s\n' "$report" $leak >&2
        exit 1
    fi
done
for backend in "${@:2}"; do
    # In hardware, the usual degrees have their own copies of the steps in residues.
    copies=()
    [[ $backend != avx2 ]] || copies=(gemss:n=161,d={129,513},delta=4,v=4,rounds=1)
    "${audit[@]}" --backend "$backend" taint "${sets[@]}" "${copies[@]}" ${TAINT_ALSO:-}
done
