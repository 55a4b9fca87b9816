#!/usr/bin/env bash
# Builds and runs all the C# against an installed SDK, outside the checkout.
set -euo pipefail

if [[ $# -ne 2 ]]; then
    echo "Usage: $0 PREFIX BIN, where PREFIX is an installed SDK and BIN holds sandtable" >&2
    exit 2
fi
prefix=$(realpath "$1")
PATH=$(realpath "$2"):$PATH
tests=$(dirname "$(realpath "$0")")
checkout=$(realpath "$tests/../..")
binding=$prefix/share/sandtable/csharp
kit=$prefix/share/sandtable/conformance
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Shows what a command prints only if it fails.
quietly() {
    "$@" >quiet.log 2>&1 || { cat quiet.log >&2 && return 1; }
}

with_sdk() {
    LD_LIBRARY_PATH=$prefix/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$@"
}

compile() {
    mcs -langversion:7.2 -warnaserror -debug -out:"$1" "${@:2}"
}

compile_binding() {
    compile "$1" -target:library "${@:2}" "$binding"/*.cs "$binding"/Interop/*.cs
}

run_on_mono() {
    compile "$1.exe" "${@:2}"
    printf '%s on Mono: ' "$1"
    with_sdk mono --debug "$1.exe"
}

# Writes the guide's code blocks of one language to numbered files.
extract_from_guide() {
    awk -v fence='```'"$1" -v suffix="$2" '
        /^```/ { file = $0 == fence ? "guide-" (++count) suffix : ""; next }
        file { print > file }' "$checkout/docs/csharp.md"
}

check_story() {
    local story
    story=$("$@" stealth.json | tr '\n' ' ')
    [[ $story == *Patrolling*bottle*"Hall guard: Investigating"*Chasing*Saved*caught*Restored*caught*alike* ]] ||
        { echo "The sample told another story: $story" >&2 && return 1; }
    echo "The sample's guards patrol, investigate and chase, and the restored chase ends alike."
}

export_bundles() {
    quietly with_sdk sandtable export "$checkout/samples/stealth" -o stealth.json
    quietly with_sdk sandtable export "$checkout/samples/stealth" --axes unity --ai-alone -o stealth-unity.json
    quietly with_sdk sandtable export "$tests/project" --axes unreal -o yard.json
    quietly with_sdk sandtable export "$kit/project" --stubs csharp -o conformance.json
}

test_with_mono() {
    local harness=("$tests/binding/Program.cs" "$tests/binding/Expect.cs")
    compile_binding Agents.dll
    compile_binding Runtime.dll -define:SANDTABLE_RUNTIME
    compile UnityEngine.dll -target:library "$tests/guide/UnityEngine.cs"
    compile_binding ForUnity.dll -define:UNITY_5_3_OR_NEWER -r:UnityEngine.dll

    compile Kit.exe -r:Agents.dll "$tests"/kit/*.cs
    printf 'The kit on Mono: '
    with_sdk mono Kit.exe "$kit"

    run_on_mono Binding -r:Runtime.dll "$tests"/binding/*.cs

    {
        echo 'using Sandtable; using GameNodes; class IdleNodes : Nodes {'
        sed -n 's/protected abstract \(.*\);/protected override \1 => Status.Failure;/p' conformance-nodes.cs
        echo '}'
    } >IdleNodes.cs
    run_on_mono Stubs -r:Agents.dll conformance-nodes.cs IdleNodes.cs "$tests"/stubs/*.cs "${harness[@]}"

    extract_from_guide csharp .cs
    extract_from_guide text .txt
    run_on_mono Guide -r:ForUnity.dll -r:UnityEngine.dll -main:Sandtable.Tests.Program \
        guide-*.cs "$tests/guide/GuideTests.cs" "${harness[@]}"
    # The guide's own commands, on its first program.
    extract_from_guide sh .sh
    cp guide-1.cs FirstGuard.cs
    LC_ALL=C prefix=$prefix sh -e guide-1.sh | diff guide-1.txt -

    compile Warehouse.exe -r:Agents.dll sample/*.cs
    check_story with_sdk mono Warehouse.exe
}

test_with_dotnet() {
    export DOTNET_CLI_HOME=$work DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 \
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0 \
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    # Nothing needs a package, so nothing is fetched.
    echo '<configuration><packageSources><clear /></packageSources></configuration>' >NuGet.Config

    cp -RL "$binding" library
    cp -R "$tests" tests
    quietly dotnet build tests/All.proj --disable-build-servers -maxcpucount:1 \
        -p:Configuration=Release -p:SandtableRuntime=true -p:SandtableSdk="$prefix"

    local built=bin/Release/net8.0
    printf 'The kit on .NET: '
    with_sdk dotnet "tests/kit/$built/Kit.dll" "$kit"
    printf 'Binding on .NET: '
    with_sdk dotnet "tests/binding/$built/Binding.dll"
    check_story dotnet "sample/$built/Warehouse.dll"
}

ln -s "$prefix/include" include
mkdir sample
cp "$checkout"/samples/integrations/csharp/*.{cs,csproj} sample
export_bundles
test_with_mono
if command -v dotnet >/dev/null; then
    test_with_dotnet
else
    echo "There is no dotnet on the PATH, so Roslyn, netstandard2.1 and .NET were skipped."
fi
