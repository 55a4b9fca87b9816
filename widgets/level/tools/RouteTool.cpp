#include "project/edits/LevelEdits.h"
#include "widgets/level/ActorPainter.h"
#include "widgets/level/LevelTool.h"

#include <QCoreApplication>

namespace sandtable {
namespace {

class RouteTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(RouteTool)

public:
    using LevelTool::LevelTool;

    void press(const Pointer& pointer) override {
        if (m_points.size() > 1 && !hasLeft(context().view.toScreen(m_points.front()), pointer)) {
            finish();
        } else if (m_points.empty() || m_points.back() != pointer.snapped) {
            m_points.push_back(pointer.snapped);
        }
    }

    bool finish() override {
        if (m_points.empty()) {
            return false;
        }
        const std::optional<ObjectRef> selection = session().selection();
        const Id walker = selection && selection->kind == ObjectKind::Actor ? selection->id : Id();
        const ObjectRef route = inLevel(ObjectKind::Route, Id::random());
        const std::vector<Vec3> points = std::exchange(m_points, {});
        session().apply(tr("Draw Route"),
                        [&](Project& project) { addRoute(project, route, points, walker); });
        // Selecting the route shows it, and keeps the next one from taking the same actor.
        session().select(route);
        return true;
    }

    bool hasDraft() const override { return !m_points.empty(); }
    void retract() override { m_points.pop_back(); }
    void abandon() override { m_points.clear(); }

    void paint(QPainter& painter, const std::optional<Pointer>& hover) const override {
        std::vector<Vec3> points = m_points;
        if (hover && (points.empty() || points.back() != hover->snapped)) {
            points.push_back(hover->snapped);
        }
        ActorPainter(painter, context().view, context().scene).paintRoute(points, false, true);
    }

private:
    std::vector<Vec3> m_points;
};

} // namespace

std::unique_ptr<LevelTool> makeRouteTool(ToolContext& context) {
    return std::make_unique<RouteTool>(context);
}

} // namespace sandtable
