#include "widgets/common/QtText.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/Marks.h"
#include "widgets/level/Picking.h"

#include <QPainter>

namespace sandtable {
namespace {

class ReferenceTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(ReferenceTool)

public:
    ReferenceTool(ToolContext& context, ObjectRef from, ObjectKind kind,
                  std::function<void(const Id&)> picked)
        : LevelTool(context), m_from(std::move(from)), m_kind(kind), m_picked(std::move(picked)) {}

    void press(const Pointer& pointer) override {
        if (const std::optional<CanvasHit> hit = targetAt(pointer)) {
            m_picked(hit->object.id);
        } else {
            Q_EMIT session().reported(
                tr("There is no %1 there, so nothing was picked.").arg(toQt(nameOf(m_kind))));
        }
    }

    void paint(QPainter& painter, const std::optional<Pointer>& hover) const override {
        const std::optional<Vec3> start = placeOfObject(scene(), m_from);
        if (!hover || !start) {
            return;
        }
        const std::optional<CanvasHit> hit = targetAt(*hover);
        painter.setRenderHint(QPainter::Antialiasing);
        paintReference(
            painter, view().toScreen(*start), hit ? view().toScreen(hit->position) : hover->pixel,
            hit ? toQt(findName(session().project(), hit->object).value_or("")) : QString());
    }

private:
    std::optional<CanvasHit> targetAt(const Pointer& pointer) const {
        for (const CanvasHit& hit : hitsAt(scene(), view(), pointer.pixel)) {
            if (hit.object.kind == m_kind && hit.object != m_from) {
                return hit;
            }
        }
        return std::nullopt;
    }

    ObjectRef m_from;
    ObjectKind m_kind;
    std::function<void(const Id&)> m_picked;
};

} // namespace

std::unique_ptr<LevelTool> makeReferenceTool(ToolContext& context, ObjectRef from, ObjectKind kind,
                                             std::function<void(const Id&)> picked) {
    return std::make_unique<ReferenceTool>(context, std::move(from), kind, std::move(picked));
}

} // namespace sandtable
