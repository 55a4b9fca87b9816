#include "animation/AnimationJson.h"
#include "project/files/DocumentJson.h"
#include "project/files/PropertiesJson.h"

namespace sandtable {

SkeletonDocument readSkeletonDocument(const Json& json, const Id& id) {
    return {json.stringAt("name", id.text()),
            readProperties(json, &skeletonDescriptor(), {"format", "name", "joints"}),
            Cow(readBones(json.at("joints")))};
}

ClipDocument readClipDocument(const Json& json, const Id& id) {
    return {json.stringAt("name", id.text()),
            readProperties(json, &clipDescriptor(),
                           {"format", "name", "frame_rate", "frames", "tracks"}),
            Cow(readKeyframes(json))};
}

// Its defaults are guessed from its joints, so a value that is set is never one.
void writeDocument(const SkeletonDocument& skeleton, Json& file) {
    file.add("name", skeleton.name);
    file.addAll(writeProperties(skeleton.properties, &skeletonDescriptor(), Defaults::Keep));
    file.add("joints", writeBones(*skeleton.bones));
}

void writeDocument(const ClipDocument& clip, Json& file) {
    file.add("name", clip.name);
    file.addAll(writeProperties(clip.properties, &clipDescriptor()));
    file.addAll(writeKeyframes(*clip.keys));
}

} // namespace sandtable
