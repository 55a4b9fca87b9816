#!/usr/bin/env bash
# Checks the layout of all our C#, or with --fix mends it. The analyzers run in run.sh's builds.
set -euo pipefail

cd "$(dirname "$0")/../.."
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0 \
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
folders=(core/api/csharp samples/integrations/csharp tests/csharp)
options=(--verify-no-changes)
if [[ ${1:-} == --fix ]]; then
    options=()
fi
if command -v dotnet >/dev/null; then
    for folder in "${folders[@]}"; do
        dotnet format whitespace "$folder" --folder --exclude obj bin "${options[@]}"
    done
else
    echo "There is no dotnet on the PATH, so only the length of C# lines is checked."
fi
# The formatter never wraps a line.
if LC_ALL=C.UTF-8 grep -rnE '^.{101}' --include='*.cs' --exclude-dir=obj "${folders[@]}"; then
    echo "These lines are over 100 columns." >&2
    exit 1
fi
