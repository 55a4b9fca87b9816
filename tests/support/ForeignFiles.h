#pragma once

#include "tests/support/Importing.h"

namespace sandtable {

// Small files of other tools' formats.

/// Four by three cells of 16 pixels, with "tiles.png" as a sheet of four by two.
inline std::string tmxWith(std::string_view layers, std::string_view tiles = {}) {
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" columns="4">
  <image source="tiles.png" width="64" height="32"/>{}
 </tileset>
{}
</map>
)",
                       tiles, layers);
}

inline std::string tmxLayer(int id, std::string_view name, std::string_view cells) {
    return fmt::format(
        R"( <layer id="{}" name="{}" width="4" height="3"><data encoding="csv">{}</data></layer>)",
        id, name, cells);
}

inline std::string tmxObjects(std::string_view objects) {
    return fmt::format(R"( <objectgroup id="9" name="Things">{}</objectgroup>)", objects);
}

inline const std::string yardTmx = tmxWith(
    tmxLayer(1, "Ground", "1,1,1,1,1,1,1,1,1,1,1,1") +
    tmxLayer(2, "Walls", "2,2,0,0,0,0,0,0,0,0,0,2") +
    tmxObjects(
        R"(<object id="1" name="Chést" type="Loot" x="24.5" y="24"><properties><property name="weight" type="float" value="2.5"/></properties><point/></object>)"));

inline const std::string yardLdtk =
    R"({"jsonVersion": "1.5.3", "defaultGridSize": 16, "worldLayout": "Free",
"defs": {
 "layers": [
  {"__type": "Entities", "identifier": "Things", "uid": 1, "gridSize": 16},
  {"__type": "IntGrid", "identifier": "Collisions", "uid": 2, "gridSize": 16, "intGridValues": [
   {"value": 2, "identifier": "ladder", "color": "#112233"}, {"value": 1, "identifier": "rock", "color": "#AABBCC"}]}],
 "entities": [{"identifier": "Switch", "uid": 5, "width": 16, "height": 16, "color": "#FF0000", "renderMode": "Ellipse", "pivotX": 0.5, "pivotY": 1}],
 "tilesets": [{"identifier": "Sheet", "uid": 7, "relPath": "tiles.png", "tileGridSize": 16, "spacing": 0, "padding": 0}],
 "enums": [{"identifier": "Mood", "values": [{"id": "Calm"}, {"id": "Wild"}]}]},
"levels": [{"identifier": "Yard", "uid": 0, "worldX": -32, "worldY": 0, "pxWid": 48, "pxHei": 30, "layerInstances": [
 {"layerDefUid": 1, "__cWid": 3, "__cHei": 2, "__gridSize": 16, "__pxTotalOffsetX": 8, "__pxTotalOffsetY": 0, "entityInstances": [
  {"__identifier": "Switch", "iid": "a", "defUid": 5, "px": [16, 32], "__pivot": [0.5, 1], "width": 16, "height": 32, "fieldInstances": [
   {"__identifier": "mood", "__type": "LocalEnum.Mood", "__value": "Wild"},
   {"__identifier": "odds", "__type": "Float", "__value": 0.5},
   {"__identifier": "note", "__type": "String", "__value": null},
   {"__identifier": "beat", "__type": "Array<Point>", "__value": [{"cx": 0, "cy": 0}, {"cx": 1, "cy": 1}]},
   {"__identifier": "opens", "__type": "Array<EntityRef>", "__value": [{"entityIid": "b"}]}]},
  {"__identifier": "Gate", "iid": "b", "defUid": 6, "px": [0, 0], "width": 16, "height": 16}]},
 {"layerDefUid": 2, "__cWid": 3, "__cHei": 2, "__gridSize": 16, "__tilesetDefUid": 7, "intGridCsv": [1, 0, 2, 0, 0, 1], "autoLayerTiles": [
  {"px": [0, 0], "src": [16, 0], "f": 0}, {"px": [0, 0], "src": [32, 16], "f": 1}, {"px": [16, 0], "src": [0, 0], "f": 2},
  {"px": [36, 16], "src": [48, 0], "f": 0, "a": 0.5}]}]}]}
)";

inline std::string treeXml(std::string_view tree, std::string_view rest = {}) {
    return fmt::format(
        "<root BTCPP_format=\"4\">\n<BehaviorTree ID=\"Main\">\n{}\n</BehaviorTree>\n{}\n</root>\n",
        tree, rest);
}

/// A floor of 10 by 10 m, a ramp, and a floor 2.5 m higher that reaches back over the first.
inline const std::string storeysObj = R"(# Two floors
v 0 0 0
v 0 0 10
v 10 0 10
v 10 0 0
v 16 2.5 0
v 16 2.5 4
v 10 0 4
v 20 2.5 0
v 20 2.5 10
v 16 2.5 10
v 16 2.5 6
v 0 2.5 6
v 0 2.5 10
f 1 2 3 4
f 4/1 7/1 6/1 5/1
f 5//1 10//1 9//1 8//1
f -2 -1 -4 -3
)";

inline const std::string crateXml = R"(<Actor type="Prop" resource="actors\crate.xml">
<TransformComponent><Position x="40" y="80.5" z="20"/><YawPitchRoll x="0" y="0" z="90"/></TransformComponent>
<PhysicsComponent><Shape>Box</Shape><Density>pine</Density><PhysicsMaterial>Bouncy</PhysicsMaterial>
<RigidBodyTransform><Scale x="10" y="30" z="20"/></RigidBodyTransform></PhysicsComponent>
<GlowComponent><Colour r="0.5"/><Style>soft</Style></GlowComponent>
</Actor>
)";

} // namespace sandtable
