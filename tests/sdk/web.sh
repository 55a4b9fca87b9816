#!/usr/bin/env bash
# Runs one of the TypeScript package's scripts, after installing its tools if they have changed.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../core/web"
if ! cmp --silent package-lock.json node_modules/.installed; then
    npm ci --no-audit --no-fund
    cp package-lock.json node_modules/.installed
fi
[[ $1 != test ]] || npm run --silent build
npm run --silent "$1"
