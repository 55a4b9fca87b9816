#pragma once

#include "tests/support/Importing.h"

namespace sandtable {

// Small files of motion. Each has a root 1 m up, a knee 0.5 m below it and a foot 0.5 m below that.

/// In centimetres. The root's offset is not to be added to its position, and the two joints that
/// turn do so in different orders.
inline const std::string legBvh = R"(HIERARCHY
ROOT Hüfte
{
	OFFSET 7.0 100.0 0.0
	CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
	JOINT Knee
	{
		OFFSET 0.0 -50.0 0.0
		CHANNELS 3 Yrotation Xrotation Zrotation
		JOINT Foot
		{
			OFFSET 0.0 -5.0e+001 0.0
			CHANNELS 0
			End Site
			{
				OFFSET 0.0 0.0 20.0
			}
		}
	}
	JOINT Head
	{
		OFFSET 0.0 70.0 0.0
		CHANNELS 0
	}
}
MOTION
Frames: 3
Frame Time: .0333333
7.0 100.0 0.0 0 0 0 0 0 0
7.0 100.0 10.0 0 0 0 90 90 0
7.0 100.0 20.5 90 90 0 0 0 0
)";

/// A triangle with a corner on each joint's side, the third 0.2 m ahead of the foot. "Kick" bends
/// the knee 90° about X in a second; "Hop" lifts the root by a curve.
inline std::string legGltf() {
    QByteArray bytes;
    const auto addFloats = [&](std::initializer_list<float> numbers) {
        bytes.append(reinterpret_cast<const char*>(numbers.begin()),
                     std::ssize(numbers) * qsizetype{sizeof(float)});
    };
    const float half = std::sqrt(0.5F);
    addFloats({0, 1, 0, 0, 0, 0, 0, 0, 0.2F});                          // 0: corners
    addFloats({1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0});              // 36: weights
    addFloats({0, 1});                                                  // 84: seconds
    addFloats({0, 0, 0, 1, half, 0, 0, half});                          // 92: turns
    addFloats({0, 0, 0, 0, 1, 0, 0, 4, 0, 0, -4, 0, 0, 1, 0, 0, 0, 0}); // 124: places, tangents
    for (const float height : {1.0F, 0.5F, 0.0F}) {
        addFloats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -height, 0, 1}); // 196: binds
    }
    bytes.append("\0\0\0\0\2\0\0\0\1\2\0\0", 12);
    std::string accessors;
    for (const auto& [offset, count, type] : {std::tuple{0, 3, "VEC3"},
                                              {36, 3, "VEC4"},
                                              {84, 2, "SCALAR"},
                                              {92, 2, "VEC4"},
                                              {124, 6, "VEC3"},
                                              {196, 3, "MAT4"}}) {
        accessors += fmt::format("{{'bufferView': 0, 'byteOffset': {}, 'componentType': 5126, "
                                 "'count': {}, 'type': '{}'}},\n",
                                 offset, count, type);
    }
    std::string text =
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 3]}],\n"
        "'nodes': [{'name': 'Hip', 'translation': [0, 1, 0], 'children': [1]},"
        " {'name': 'Knee', 'translation': [0, -0.5, 0], 'children': [2]},"
        " {'name': 'Foot', 'translation': [0, -0.5, 0]}, {'mesh': 0, 'skin': 0}],\n"
        "'skins': [{'joints': [0, 1, 2], 'inverseBindMatrices': 5}],\n"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'WEIGHTS_0': 1, 'JOINTS_0': "
        "6}}]}],\n"
        "'animations': [{'name': 'Kick', 'samplers': [{'input': 2, 'output': 3}],"
        " 'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'rotation'}}]},\n"
        " {'name': 'Hop', 'samplers': [{'input': 2, 'output': 4, 'interpolation': 'CUBICSPLINE'}],"
        " 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}],\n"
        "'accessors': [" +
        accessors +
        "{'bufferView': 0, 'byteOffset': 388, 'componentType': 5121, 'count': 3, 'type': "
        "'VEC4'}],\n"
        "'bufferViews': [{'buffer': 0, 'byteLength': 400}],\n"
        "'buffers': [{'byteLength': 400, 'uri': 'data:application/octet-stream;base64," +
        bytes.toBase64().toStdString() + "'}]}";
    std::ranges::replace(text, '\'', '"');
    return text;
}

/// The same triangle and kick, in centimetres.
inline std::string legFbx() {
    std::string objects;
    std::string links;
    int joint = 10;
    for (const auto& [name, step, height, weights] :
         {std::tuple{"Hip", 100, 100, "Indexes: *1 {\na: 0\n}\nWeights: *1 {\na: 1\n}"},
          {"Knee", -50, 50, "Indexes: *1 {\na: 2\n}\nWeights: *1 {\na: 0.5\n}"},
          {"Foot", -50, 0, "Indexes: *2 {\na: 1,2\n}\nWeights: *2 {\na: 1,0.5\n}"}}) {
        objects +=
            fmt::format("Model: {0}, 'Model::{1}', 'LimbNode' {{\nProperties70: {{\n"
                        "P: 'Lcl Translation', 'Lcl Translation', '', 'A',0,{2},0\n}}\n}}\n"
                        "Deformer: {0}0, 'SubDeformer::', 'Cluster' {{\n{3}\n"
                        "Transform: *16 {{\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,{4},0,1\n}}\n"
                        "TransformLink: *16 {{\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,{5},0,1\n}}\n}}\n",
                        joint, name, step, weights, -height, height);
        links += fmt::format("C: 'OO',{0},{1}\nC: 'OO',{0}0,3\nC: 'OO',{0},{0}0\n", joint,
                             joint > 10 ? joint - 1 : 0);
        ++joint;
    }
    std::string text =
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
        "GlobalSettings: {\nProperties70: {\nP: 'UpAxis', 'int', 'Integer', '',1\n"
        "P: 'UnitScaleFactor', 'double', 'Number', '',1\nP: 'TimeMode', 'enum', '', '',6\n}\n}\n"
        "Objects: {\nGeometry: 1, 'Geometry::Skin', 'Mesh' {\nVertices: *9 {\na: "
        "0,100,0,0,0,0,0,0,20\n}\n"
        "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
        "Model: 2, 'Model::Skin', 'Mesh' {\nProperties70: {\n}\n}\n"
        "Deformer: 3, 'Deformer::', 'Skin' {\nVersion: 101\n}\n" +
        objects +
        "AnimationStack: 4, 'AnimStack::Rig|Kick', '' {\nProperties70: {\n"
        "P: 'LocalStop', 'KTime', 'Time', '',46186158000\n}\n}\n"
        "AnimationLayer: 5, 'AnimLayer::Base', '' {\n}\n"
        "AnimationCurveNode: 6, 'AnimCurveNode::R', '' {\nProperties70: {\n}\n}\n"
        "AnimationCurve: 7, 'AnimCurve::', '' {\nKeyTime: *2 {\na: 0,46186158000\n}\n"
        "KeyValueFloat: *2 {\na: 0,90\n}\n}\n}\n"
        "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',3,1\n" +
        links + "C: 'OO',5,4\nC: 'OO',6,5\nC: 'OP',6,11, 'Lcl Rotation'\nC: 'OP',7,6, 'd|X'\n}\n";
    std::ranges::replace(text, '\'', '"');
    return text;
}

/// Where a joint is in a frame of the clip with that name.
inline Vec3 jointAt(const Project& project, const std::string& name, double frame,
                    const std::string& joint) {
    const auto library = resolveAnimation(project);
    const Clip& clip = *findById(library->clips(), objectNamed(project, ObjectKind::Clip, name).id);
    const Bones& bones = *library->skeletonOf(clip)->bones;
    return placed(bones, clip.keys->at(frame)).at(boneNamed(bones, joint)).position;
}

} // namespace sandtable
