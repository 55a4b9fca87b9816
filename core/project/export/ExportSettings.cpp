#include "project/export/ExportSettings.h"

#include "base/CommonFields.h"
#include "bundle/GameSpace.h"

namespace sandtable {

const TypeDescriptor& exportDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "export",
        .label = "Export",
        .help = "What the export holds, and what is written beside it. None changes behaviour.",
        .fields = {
            choiceField("contents", "Holds",
                        "The AI alone is the graphs, archetypes and declarations, for a game that "
                        "has levels of its own.",
                        {"everything", "one_level", "ai_alone"}),
            onlyIf({"contents", {"one_level"}},
                   optionalReference("level", "Level", "The one to export.", "level",
                                     "The start level")),
            choiceField("axes", "Game's axes",
                        "The runtimes convert to these. In 2D, y runs down the screen unless it "
                        "says otherwise.",
                        {axisPresetNames.begin(), axisPresetNames.end()}),
            onlyIf({"axes", {"2d", "2d_y_up"}},
                   numberField("pixels_per_metre", "Scale",
                               "How many of the game's units a metre is.", 32, "px/m", 100'000,
                               0.001)),
            boolField("gltf", "With glTF", "Each level as a model, for an engine or Blender.",
                      false),
            boolField("detour", "With Detour", "Each navmesh as the binary that Detour loads.",
                      false),
            choiceField("stubs", "With stubs in",
                        "Typed code for the custom nodes, for a programmer to implement.",
                        {"none", "c", "cpp", "csharp", "typescript"})}};
    return descriptor;
}

} // namespace sandtable
