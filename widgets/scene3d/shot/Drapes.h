#pragma once

#include "widgets/level/LevelScene.h"

namespace sandtable {

/// Each storey's art as one picture from above, to lay over its cells. A data layer is in it while
/// that is being painted.
class Drapes {
public:
    /// By storey. One with nothing on it has none.
    const std::map<Id, QImage>& follow(const LevelScene& scene, const Layer& painted);

private:
    /// All that the pictures come from.
    struct Source {
        Level level;
        Cow<Settings> settings;
        std::map<Id, Cow<std::string>> assets;
        Cell size;
        Id dataLayer;
        Id dataStorey;
        CellGrid data;
        bool operator==(const Source&) const = default;
    };

    QImage paint(const LevelScene& scene, const Id& storey) const;

    Source m_source;
    std::map<Id, QImage> m_pictures;
};

} // namespace sandtable
