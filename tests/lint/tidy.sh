#!/usr/bin/env bash
# Runs clang-tidy on each target as one batch: most of its time goes on the libraries' headers,
# once for each file. A batch that passed is skipped until anything that it includes changes.
set -euo pipefail
export build=$1
export cache=${XDG_CACHE_HOME:-$HOME/.cache}/sandtable/tidy
mkdir -p "$cache"

tidy_batch() {
    local file=$1 compile headers key
    compile=$(jq -r --arg file "$file" '.[] | select(.file == $file) | .command' \
        "$build/compile_commands.json")
    # Paths are left out of the key, so that another clone of the same sources has the same one.
    headers=$(eval "${compile% -o *} -M \"\$file\"" | sed 's/^[^:]*://; s/\\$//') || return 1
    key=$({
        clang-tidy-22 --version
        cat .clang-tidy
        echo "$compile"
        xargs cat <<<"$headers"
    } | sed "s|$PWD||g" | sha256sum | cut -c1-64)
    [[ ! -e $cache/$key ]] || return 0
    echo "clang-tidy: $(basename "${file%.dir/*}")"
    # GCC has the last word on warnings, and clang finds some inside its standard library.
    compile=${compile% -o *}
    compile=${compile/ -Werror/}
    eval "clang-tidy-22 --quiet --config-file=.clang-tidy \"\$file\" \
        -- ${compile#* } -w" 2>&1 | sed '/warnings\? generated\.$/d' &&
        touch "$cache/$key"
}
export -f tidy_batch

# shellcheck disable=SC2016 # $1 is for the inner shell.
jq -r '.[].file | select(contains("/Unity/"))' "$build/compile_commands.json" |
    xargs --delimiter='\n' --max-args=1 --max-procs="$(nproc)" bash -o pipefail -c 'tidy_batch "$1"' _
echo "clang-tidy found nothing."
