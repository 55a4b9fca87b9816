#!/usr/bin/env bash
# Tests the Windows build in $1 under Wine, which keeps its own files there too.
set -euo pipefail
bin=$1/sandtable/bin
WINEPREFIX=$(realpath "$1")/wine
export WINEPREFIX WINEDLLOVERRIDES="mscoree,mshtml="
# Every error but those that follow from having no display.
export WINEDEBUG=-all,err+all,err-winediag,err-ole,err-systray
unset DISPLAY WAYLAND_DISPLAY
trap 'wineserver --wait' EXIT

imports=$(x86_64-w64-mingw32-objdump -p "$bin/sandtable_agents.dll" | sed -n 's/.*DLL Name: //p')
if grep -viE '^(kernel32|msvcrt|advapi32)\.dll$' <<<"$imports"; then
    echo "The DLL needs those, which do not come with Windows." >&2
    exit 1
fi
# Debian's Wine has no preloader, so a heap at a random address can lie where Wine must map its own
# data. It then fails to start.
wine=(wine)
! setarch -R true 2>/dev/null || wine=(setarch -R wine)
"${wine[@]}" "$bin/sandtable-conformance.exe" conformance
echo "$bin/sandtable_agents.dll passes the conformance kit."
