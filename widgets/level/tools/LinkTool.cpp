#include "project/edits/LevelEdits.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/PassagePainter.h"

namespace sandtable {
namespace {

/// Takes a drag, or two clicks, between which another storey can be shown.
class LinkTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(LinkTool)

public:
    using LevelTool::LevelTool;

    void press(const Pointer& pointer) override {
        if (!m_from && context().mayEdit({Layer::Kind::Objects})) {
            m_from = pointer.snapped;
        }
    }

    void drag(const Pointer& pointer) override { m_to = pointer.snapped; }

    void release() override {
        if (!m_from || m_from == m_to) {
            return;
        }
        const Vec3 from = *m_from;
        ObjectRef link;
        session().apply(tr("Place Link"), [&](Project& project) {
            link = placeObject(project, ObjectKind::Link, session().shownLevel(), from);
            movePoint(project, link, 1, m_to);
        });
        session().select(link);
    }

    void abandon() override { m_from.reset(); }

    void draw(DebugDraw& draw, const std::optional<Pointer>& hover) const override {
        if (hover) {
            PassagePainter(draw, scene())
                .paintLink({.from = m_from.value_or(hover->snapped), .to = hover->snapped});
        }
    }

private:
    std::optional<Vec3> m_from;
    Vec3 m_to{};
};

} // namespace

std::unique_ptr<LevelTool> makeLinkTool(ToolContext& context) {
    return std::make_unique<LinkTool>(context);
}

} // namespace sandtable
