#!/usr/bin/env bash
# Installs the Debian packages of the named groups that are not there yet.
set -euo pipefail

declare -A groups=(
    [core]="g++ cmake ninja-build ccache mold libbullet-dev libcli11-dev libexpected-dev libfmt-dev
            libglm-dev librecast-dev libtbb-dev nlohmann-json3-dev libassimp-dev libpugixml-dev
            libzstd-dev zlib1g-dev"
    [editor]="qt6-base-dev qt6-svg-dev qt6-qpa-plugins libqt6svg6 libgl-dev fonts-inter
              fonts-dejavu-core libqt6opengl6-dev libgl1-mesa-dri qt6-multimedia-dev
              gstreamer1.0-plugins-base gstreamer1.0-plugins-good qt6-image-formats-plugins"
    [bench]="libbenchmark-dev"
    [test]="git librapidcheck-dev locales pkgconf tiled xvfb xauth"
    [package]="dpkg-dev file"
    [api]="doxygen"
    [web]="chromium"
    [csharp]="mono-mcs mono-runtime"
    [windows]="g++-mingw-w64-x86-64-posix wine wine64"
    [lint]="clang-format-19 clang-tidy-22 jq shellcheck"
    [clang]="clang-22 libclang-rt-22-dev llvm-22"
)

# A Node.js from elsewhere will do.
command -v npm >/dev/null || groups[web]+=" nodejs npm"

wanted=()
for group in "$@"; do
    for package in ${groups[$group]}; do
        wanted+=("$package")
    done
done

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. Going on as if it has the equivalents of: ${wanted[*]}" >&2
    exit 0
fi

missing=()
for package in "${wanted[@]}"; do
    if [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
        missing+=("$package")
    fi
done
[[ ${#missing[@]} -gt 0 ]] || exit 0

echo "Installing missing packages: ${missing[*]}"
as_root=(env DEBIAN_FRONTEND=noninteractive)
if [[ $EUID -ne 0 ]]; then
    if ! command -v sudo >/dev/null; then
        echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    as_root=(sudo "${as_root[@]}")
fi
# One broken third-party source should not stop an install from Debian's.
"${as_root[@]}" apt-get update -qq || true
"${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
