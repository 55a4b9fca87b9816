#include "widgets/level/LevelTool.h"

#include "widgets/common/Theme.h"
#include "widgets/level/Marks.h"

namespace sandtable {

Vec2 ToolContext::snapped(const Vec2& point, Qt::KeyboardModifiers modifiers) const {
    const bool snaps = (choices.snap > 0) != modifiers.testFlag(Qt::ControlModifier);
    const double cells = choices.snap > 0 ? choices.snap : 0.5;
    const double step = snaps ? cells * cellSize() : 0.01;
    // Whole cells are met at their middles, where things stand.
    const double shift = snaps && cells == 1 ? step / 2 : 0.0;
    const Vec2 place = glm::clamp((glm::round((point - shift) / step) * step) + shift,
                                  -maxCoordinate, maxCoordinate);
    return {roundTo(place.x, 1000), roundTo(place.y, 1000)};
}

bool ToolContext::mayEdit(const Layer& layer) const {
    if (scene.level().id != session.shownLevel()) {
        Q_EMIT session.reported(tr("The project does not have the level of this run."));
        return false;
    }
    if (!scene.isPickable(layer)) {
        Q_EMIT session.reported(scene.isVisible(layer)
                                    ? tr("That layer is locked. Unlock it under Layers.")
                                    : tr("That layer is hidden. Show it under Layers."));
    }
    return scene.isPickable(layer);
}

void ToolContext::editSelectedCells(
    const QString& label, const std::function<void(CellSelection&, Project&)>& edit) const {
    if (mayEdit(choices.layer)) {
        session.apply(label, [&](Project& project) {
            if (std::optional<CellSelection>& selection = choices.selection) {
                edit(*selection, project);
            }
        });
    }
}

std::function<double(const Vec3&, const Vec2&)>
ToolContext::floorFollowing(const std::vector<ObjectRef>& objects) const {
    // A mesh would climb onto itself, and a picture lies flat.
    if (std::ranges::any_of(objects, [](const ObjectRef& object) {
            return object.kind == ObjectKind::PlacedMesh ||
                   object.kind == ObjectKind::ReferenceImage;
        })) {
        return {};
    }
    return [this](const Vec3& from, const Vec2& to) {
        return from.y +
               (scene.isOnStorey(from.y) ? scene.floorAt(to) - scene.floorAt(onGround(from)) : 0.0);
    };
}

double LevelTool::facingTowards(const Vec3& position, const Pointer& pointer) {
    const double step = pointer.holds(Qt::ControlModifier) ? 1 : 15;
    return roundTo(facingOf(atHeight(pointer.ground, 0) - position) / step, 1) * step;
}

std::optional<Cell> LevelTool::arrowOf(const QKeyEvent& event) {
    const std::map<int, Cell> arrows{{Qt::Key_Left, {-1, 0}},
                                     {Qt::Key_Right, {1, 0}},
                                     {Qt::Key_Up, {0, -1}},
                                     {Qt::Key_Down, {0, 1}}};
    const Cell* step = findIn(arrows, event.key());
    const bool isPlain = !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    return step != nullptr && isPlain ? std::optional(*step) : std::nullopt;
}

void LevelTool::drawCells(DebugDraw& draw, const CellRect& cells, double height) const {
    if (draw.isFlat()) {
        return;
    }
    const Vec2 size = Vec2(cells.width(), cells.height()) * m_context.cellSize();
    draw.painter().setPen(QPen(Theme::current().accent, 2));
    draw.painter().setBrush(withAlpha(Theme::current().accent, 70));
    draw.block({{atHeight(scene().level().terrain.cornerOf(cells.first) + (size / 2.0), height)},
                atHeight(size, 0)});
}

void LevelTool::paintSize(QPainter& painter, const CellRect& cells) const {
    const QRectF area = areaOf(cells);
    paintPlate(painter, {area.center().x(), std::max(area.top() - 18, 2.0)},
               QString("%1 × %2").arg(cells.width()).arg(cells.height()));
}

} // namespace sandtable
