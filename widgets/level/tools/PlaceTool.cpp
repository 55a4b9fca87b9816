#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "widgets/level/ActorPainter.h"
#include "widgets/level/LevelTool.h"

#include <QCoreApplication>
#include <QPainter>

namespace sandtable {
namespace {

class PlaceTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(PlaceTool)

public:
    using LevelTool::LevelTool;

    void press(const Pointer& pointer) override {
        if (!session().project().archetypes.contains(context().archetype)) {
            return;
        }
        m_actor = Id::random();
        m_pressed = pointer;
        session().preview([&](Project& project) {
            placeActor(project, actor(), context().archetype, pointer.snapped, 0.0);
        });
        session().select(actor(), Session::Brain::Ignore);
    }

    void drag(const Pointer& pointer) override {
        if (!m_actor.empty() && hasLeft(m_pressed.pixel, pointer)) {
            session().preview([&](Project& project) {
                setField(project, actor(), placementDescriptor(), "facing",
                         facingTowards(m_pressed.snapped, pointer));
            });
        }
    }

    void release() override {
        m_actor = {};
        session().commitGesture(tr("Place Actor"));
    }

    void abandon() override { m_actor = {}; }

    void paint(QPainter& painter, const std::optional<Pointer>& hover) const override {
        if (!hover || !m_actor.empty()) {
            return;
        }
        const ActorDefinition ghost =
            resolveActor(session().project(), {ObjectKind::Archetype, context().archetype});
        painter.setOpacity(0.55);
        ActorPainter(painter, context().view, context().scene)
            .paintActor(context().scene.lookOf(ghost), {.position = hover->snapped});
    }

private:
    ObjectRef actor() const { return inLevel(ObjectKind::Actor, m_actor); }

    Id m_actor;
    Pointer m_pressed;
};

} // namespace

std::unique_ptr<LevelTool> makePlaceTool(ToolContext& context) {
    return std::make_unique<PlaceTool>(context);
}

} // namespace sandtable
