#!/usr/bin/env bash
# Packs the build in $1, and tries what the packages hold, away from the checkout.
set -euo pipefail
build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM
export XDG_CONFIG_HOME=$work/home XDG_DATA_HOME=$work/home

fail() {
    echo "$1" >&2
    exit 1
}

cpack --config "$build/CPackConfig.cmake" -G "DEB;TGZ" -B . >/dev/null
dpkg-deb --extract sandtable_*.deb root
tar -xf sandtable-sdk-*.tar.gz
share=root/usr/share
for file in "$share"/{applications/sandtable-editor.desktop,mime/packages/sandtable.xml} \
    "$share"/icons/hicolor/scalable/apps/sandtable.svg sandtable-sdk-*/include/sandtable/sandtable.h \
    {"$share",sandtable-sdk-*/share}/doc/sandtable/{copyright,tutorial.md,licences/libfmt-dev}; do
    [[ -s $file ]] || fail "The packages lack $file."
done
[[ ! -e root/usr/include ]] || fail "The .deb holds the SDK."
for library in libqt6widgets6 librecast libbullet libassimp qt6-qpa-plugins; do
    dpkg-deb --field sandtable_*.deb Depends | grep -q "$library" || fail "It does not ask for $library."
done

root/usr/bin/sandtable run "$share/sandtable/samples/stealth" --ticks 60 --json >run.json
grep -q '"ticks": 60' run.json || fail "The command line did not run the sample."
root/usr/bin/sandtable-editor "$share/sandtable/samples/stealth" --tick 60 --screenshot run.png
[[ -s run.png ]] || fail "The editor did not run the sample."

# The man pages have every command and option.
for program in sandtable sandtable-editor; do
    page=$(zcat "$share/man/man1/$program.1.gz" | tr -d "\\\\")
    words=$("root/usr/bin/$program" --help | sed -nE 's/^  ((--)?[a-z][a-z-]+) .*/\1/p')
    [[ $(wc -l <<<"$words") -gt 8 ]] || fail "The help of $program was not understood."
    for word in $words; do
        [[ $word == --version || $page == *"fB${word}fR"* ]] || fail "The man page of $program lacks $word."
    done
done
