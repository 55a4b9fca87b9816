#!/usr/bin/env bash
# Takes the manual's pictures with the programs in $1, and puts them in $2.
set -euo pipefail
bin=$1
images=$(realpath "$2")
on_screen() {
    QT_QPA_PLATFORM=xcb xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24" "$@"
}

SANDTABLE_PICTURES=$images on_screen "$bin/gui-tests" TutorialTest
on_screen "$bin/sandtable-editor" samples/stealth --theme dark --size 1440x810 \
    --select "Yard guard" --tick 560 --screenshot "$images/stealth.png"
for sample in stealth:560 arena:330 physics:240 animation:330; do
    on_screen "$bin/sandtable-editor" "samples/${sample%:*}" --theme dark --size 1440x900 --view 3d \
        --tick "${sample#*:}" --screenshot "$images/${sample%:*}-3d.png"
done
