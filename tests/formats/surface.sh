#!/usr/bin/env bash
# Lists the commands and flags of the programs in $1, and the C functions of the library $2.
set -euo pipefail

flags_of() {
    "$@" --help | grep -oE '^ +(-[a-z], ?)?--[a-z][a-z-]*' | grep -oE -- '--.*'
}

{
    for command in $("$1/sandtable" --help | sed -nE 's/^  ([a-z][a-z-]+) .*/\1/p'); do
        flags_of "$1/sandtable" "$command" | sed "s/^/sandtable $command /"
    done
    flags_of "$1/sandtable-editor" | sed "s/^/sandtable-editor /"
    nm --dynamic --defined-only "$2" | grep -oE '\bst_[a-z_]+'
} | LC_ALL=C sort
