#pragma once

#include "nav/PathFinder.h"
#include "widgets/level/LevelScene.h"

#include <QObject>
#include <QThreadPool>

namespace sandtable {

/// One path that the designer tries out, found again off the UI thread whenever the question or
/// the level changes, and how far its search has been replayed.
class PathTester : public QObject {
    Q_OBJECT

public:
    struct Answer {
        PathRequest request;
        Path path;
        SearchTrace trace;
        Waypoints generated;            ///< If the level has none and they were searched.
        std::array<bool, 2> isEndOff{}; ///< Which of the ends made it `OffMesh`.
    };

    PathTester(const LevelScene& scene, QObject* parent);

    /// An idle tester finds nothing.
    void setActive(bool isActive);
    bool isActive() const { return m_isActive; }
    bool hasEnds() const { return m_hasEnds; }
    const PathRequest& request() const { return m_request; }
    void setEnds(const Vec3& from, const Vec3& to);
    void setSearch(PathSpace space, const PathOptions& options);
    /// Call when the scene may have another level or navmesh.
    void followScene();

    /// Null until there is one. It may lag behind the request.
    const Answer* answer() const { return m_answer.get(); }
    bool isBusy() const { return m_isRunning; }
    /// How many nodes of the search are shown as closed.
    std::uint32_t step() const { return m_step; }
    std::uint32_t steps() const { return m_answer ? m_answer->trace.steps : 0; }
    void setStep(std::int64_t step);

Q_SIGNALS:
    void changed();

private:
    /// The worker's own, kept so that dragging an end does not preprocess again.
    struct Finder {
        std::shared_ptr<const Bundle> draft;
        std::optional<PathFinder> paths;
    };

    void suggestEnds();
    void ask();

    const LevelScene& m_scene;
    bool m_isActive = false;
    bool m_hasEnds = false;
    PathRequest m_request;
    Id m_level;
    NavMeshPointer m_mesh;
    std::shared_ptr<const Bundle> m_draft;
    std::shared_ptr<const Answer> m_answer;
    std::uint32_t m_step = 0;
    bool m_isRunning = false;
    bool m_isStale = false;
    Finder m_finder;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
