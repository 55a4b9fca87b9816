#!/usr/bin/env bash
# Installs the SDK of the build in $1 outside the checkout, and tries one part of it as a user would.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$1
sandtable=$build/bin/sandtable
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cmake --install "$build" --component sdk --prefix moved >/dev/null
mv moved sdk # The package must not remember where it was put.
export PKG_CONFIG_PATH=$work/sdk/lib/pkgconfig LD_LIBRARY_PATH=$work/sdk/lib
strict=(-Wall -Wextra -Wshadow -pedantic -Werror)
"$sandtable" export "$root/samples/stealth" -o stealth.json >/dev/null

fail() {
    echo "$1" >&2
    exit 1
}

# Copies a sample here, and builds it with find_package.
build_sample() {
    cp -r "$root/samples/integrations/$1" .
    cmake -S "$1" -B built -G Ninja -DCMAKE_PREFIX_PATH="$work/sdk" --no-warn-unused-cli \
        -DCMAKE_C_FLAGS="${strict[*]}" -DCMAKE_CXX_FLAGS="${strict[*]}" >/dev/null
    cmake --build built
}

# Compiles with pkg-config. The arguments are the compiler, its standard, the package, and the rest.
compile() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs "$3")
    "$1" "-std=$2" "${strict[@]}" "${@:4}" "${flags[@]}" -lm
}

# Joins a page's blocks of one language.
code_of() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$root/docs/$2"
}

try_c() {
    build_sample c
    built/hosted-guards stealth.json guards.sandtrace | tee story
    for part in Patrolling Investigating Chasing "hears the alarm" "Restored"; do
        grep -q "$part" story || fail "The story lacks: $part"
    done
    (nm -C built/hosted-guards && ldd built/hosted-guards sdk/lib/libsandtable_agents.so) >linked
    grep -q st_create_hosted linked || fail "The symbols were not listed."
    if grep -E ' (bt|rc|dt)[A-Z]|Bullet|libRecast|libDetour|Qt' linked; then
        fail "The hosted sample links Bullet, Recast or Qt."
    fi

    compile cc c99 sandtable-agents c/*.c -o shared
    ./shared stealth.json | cmp - story
    read -ra flags < <(pkg-config --static --cflags --libs sandtable-agents)
    cc -static c/*.c "${flags[@]}" -o static
    ./static stealth.json | cmp - story
}

try_cpp() {
    build_sample cpp
    built/flock-in-a-maze
    hash=$(built/whole-world stealth.json 600 | tail -1)
    "$sandtable" run "$root/samples/stealth" --ticks 600 --json >run.json
    grep -q "\"hash\": \"$hash\"" run.json || fail "The game's hash $hash is not the preview's."
}

try_mcts() {
    build_sample mcts
    built/board-games tic-tac-toe watch | tail -1 | grep -q "It is a draw" || fail "It lost to itself."
    # Whoever only ever takes the first free column loses.
    for column in 1 2 3 4 5 6 7; do printf "$column %.0s" {1..21}; done >moves
    built/board-games connect-four second <moves | tail -1 | grep -q "X wins" || fail "It lost."
    echo "z9 D4" | built/board-games hex >played
    grep -q "That is not a move" played || fail "A wrong move was taken."
    grep -q "O plays" played || fail "The search did not answer."
    code_of cpp mcts.md >guide.cpp
    c++ -std=c++20 "${strict[@]}" -pthread -Isdk/include guide.cpp -o guide
    ./guide | grep -q "Take 2" || fail "The guide's search missed the winning move."
}

try_guides() {
    code_of c c.md >guide.c
    compile cc c99 sandtable-agents guide.c -o guide-c
    ./guide-c | tee told
    grep -q Heard told || fail "The C guide's guard heard nothing."
    code_of cpp cpp.md >guide.cpp
    compile c++ c++20 sandtable-runtime guide.cpp -o guide-cpp
    ./guide-cpp | tee told
    grep -q Heard told || fail "The C++ guide's guard heard nothing."
}

try_stubs() {
    for language in c cpp; do
        "$sandtable" export "$root/tests/sdk/stubs/project" -o game.json --stubs "$language"
    done
    compile cc c99 sandtable-agents -I. "$root/tests/sdk/stubs/use.c" -o use-c
    ./use-c
    compile c++ c++17 sandtable-agents -I. "$root/tests/sdk/stubs/Use.cpp" -o use-cpp
    ./use-cpp
}

try_frozen() {
    "$root/tests/formats/surface.sh" "$build/bin" sdk/lib/libsandtable_runtime.so >surface.txt
    for frozen in "$root"/tests/formats/*/; do
        rm -rf frozen
        cp -r "$frozen" frozen
        gone=$(LC_ALL=C comm -23 frozen/surface.txt surface.txt)
        [[ -z $gone ]] || fail "These were released, and are gone: $gone"
        compile cc c99 sandtable-runtime frozen/game.c -o game
        (cd frozen && ../game)
        "$sandtable" test frozen/project --seeds 1
        "$sandtable" run frozen/export.json --ticks 60 >/dev/null
        # Only the build that made a recording promises its hashes.
        "$sandtable" replay frozen/run.sandrun --json >replay.json || grep -q other_build replay.json
        grep -q '"ticks": 300' replay.json || fail "The recording did not replay to its end."
    done
}

try_csharp() {
    "$root/tests/csharp/run.sh" "$work/sdk" "$build/bin"
}

"try_$2"
