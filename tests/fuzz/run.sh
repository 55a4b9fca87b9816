#!/usr/bin/env bash
# Runs the fuzzer of the build in $1 for $2 seconds on each target named after that, or on all.
# What each has learnt, its log and any input that broke it stay in a folder of that build.
set -euo pipefail
export build=$1 seconds=$2
shift 2
export LSAN_OPTIONS=suppressions=tests/support/leaks.txt:print_suppressions=0

fuzz() {
    local folder=$build/runs/$1
    mkdir -p "$folder/inputs"
    if "$build/bin/sandtable-fuzz" "--target=$1" "--seeds=$folder/inputs" "$folder/inputs" \
        "-max_total_time=$seconds" -timeout=60 -rss_limit_mb=4096 -len_control=0 \
        "-artifact_prefix=$folder/" >"$folder/log" 2>&1; then
        echo "$1: $(tail -1 "$folder/log")"
    else
        echo "$1: FAILED. See $folder/log"
        return 1
    fi
}
export -f fuzz

# shellcheck disable=SC2016 # $1 is for the inner shell.
echo "${*:-$("$build/bin/sandtable-fuzz" --list 2>/dev/null)}" |
    xargs --max-args=1 --max-procs="$(nproc)" bash -c 'fuzz "$1"' _
