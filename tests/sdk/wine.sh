#!/usr/bin/env bash
# Tests the Windows build in $1 under Wine, which keeps its own files there too.
set -euo pipefail
bin=$1/sandtable/bin
WINEPREFIX=$(realpath "$1")/wine
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
unset DISPLAY WAYLAND_DISPLAY
trap 'wineserver --wait' EXIT

imports=$(x86_64-w64-mingw32-objdump -p "$bin/sandtable_agents.dll" | sed -n 's/.*DLL Name: //p')
if grep -viE '^(kernel32|msvcrt|advapi32)\.dll$' <<<"$imports"; then
    echo "The DLL needs those, which do not come with Windows." >&2
    exit 1
fi
wine "$bin/sandtable-conformance.exe" conformance
echo "$bin/sandtable_agents.dll passes the conformance kit."
