#include "bundle/Descriptors.h"
#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/edits/Arranging.h"
#include "project/edits/ComponentEdits.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "project/painting/DoorFitting.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ActorPainter.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/MarkupPainter.h"

namespace sandtable {
namespace {

/// Places anything that has one position. A drag then turns it, or draws out its box.
class PlaceTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(PlaceTool)

public:
    using LevelTool::LevelTool;

    void press(const Pointer& pointer) override {
        if (!hasSource()) {
            Q_EMIT session().reported(
                choices().placed == ObjectKind::Actor
                    ? tr("There is no archetype. Add one from the Project menu.")
                    : tr("The project has no mesh to place."));
        } else if (context().mayEdit({Layer::Kind::Objects})) {
            m_pressed = pointer;
            session().preview(
                [&](Project& project) { m_object = placeIn(project, pointer, false); });
            session().select(m_object, Session::Brain::Ignore);
        }
    }

    void drag(const Pointer& pointer) override {
        if (!m_object || !hasLeft(m_pressed.pixel, pointer)) {
            return;
        }
        const ObjectRef object = *m_object;
        session().preview([&](Project& project) {
            std::optional<Block> block = findBlock(project, object);
            const Vec3 span = atHeight(onGround(pointer.snapped - m_pressed.snapped), 0);
            if (!block || object.kind == ObjectKind::PlacedMesh) {
                turn(project, object, facingTowards(m_pressed.snapped, pointer));
            } else if (span != Vec3(0.0)) {
                // A door runs from the press to the pointer, and a box has them for corners.
                const bool isBox =
                    object.kind == ObjectKind::Area || object.kind == ObjectKind::Trigger;
                block->place.position = m_pressed.snapped + (span / 2.0);
                block->size =
                    isBox ? atHeight(glm::max(glm::abs(onGround(span)), 0.25), block->size.y)
                          : Vec3(glm::length(span), block->size.y, block->size.z);
                setBlock(project, object, *block);
                turn(project, object, isBox ? 0.0 : roundTo(facingOf(span), 1000));
            }
        });
    }

    void release() override {
        m_object.reset();
        const ObjectKind kind = choices().placed;
        session().commitGesture(
            kind == ObjectKind::Actor
                ? tr("Place Actor")
                : tr("Place %1").arg(toQt(findLevelTableKind(kind)->list.descriptor().label)));
    }

    void abandon() override { m_object.reset(); }

    void draw(DebugDraw& draw, const std::optional<Pointer>& hover) const override {
        if (!hover || m_object || !hasSource()) {
            return;
        }
        // In a copy without the level's other objects, so that it costs the same among many.
        Project trial = session().project();
        trial.levels.at(session().shownLevel()) = Cow(Level());
        const ObjectRef ghost = placeIn(trial, *hover, true);
        QPainter& painter = draw.painter();
        painter.setOpacity(draw.isFlat() ? 0.6 : 1.0);
        painter.setPen(QPen(Theme::current().accent, 1.5));
        painter.setBrush(withAlpha(Theme::current().accent, 90));
        if (const std::optional<Block> block = findBlock(trial, ghost)) {
            draw.block(*block);
        } else if (ghost.kind == ObjectKind::Actor) {
            const ActorLook look = scene().lookOf(resolveActor(trial, ghost));
            const Whereabouts where{.pose = {hover->snapped}};
            draw.isFlat() ? ActorPainter(painter, view(), scene()).paintActor(look, where)
                          : draw.solid(look.shape, look.placeAt(where));
        } else if (ghost.kind != ObjectKind::PlacedMesh) {
            MarkupPainter(draw, scene())
                .paintPin(ghost.kind, sectionsOf(trial, ghost).front().resolved());
        }
    }

private:
    bool hasSource() const {
        const Project& project = session().project();
        return choices().placed == ObjectKind::Actor
                   ? project.archetypes.contains(choices().source)
                   : choices().placed != ObjectKind::PlacedMesh || !project.meshes.empty();
    }

    bool placesBridge() const {
        return choices().placed == ObjectKind::Door && choices().source == Id(bridgeSource);
    }

    static void turn(Project& project, const ObjectRef& object, double facing) {
        setField(project, object, sectionsOf(project, object).front().type(), "facing", facing);
    }

    /// A door is placed from the project's archetype for one, if it has that.
    std::optional<Id> archetypeToPlace() const {
        if (choices().placed == ObjectKind::Actor) {
            return choices().source;
        }
        return choices().placed == ObjectKind::Door && !placesBridge()
                   ? doorArchetype(session().project())
                   : std::nullopt;
    }

    ObjectRef placeIn(Project& project, const Pointer& pointer, bool isTrial) const {
        ObjectRef object = inLevel(ObjectKind::Actor, Id::random());
        if (const std::optional<Id> archetype = archetypeToPlace()) {
            placeActor(project, object, *archetype, pointer.snapped, 0.0);
        } else {
            object = placeObject(project, choices().placed, object.document, pointer.snapped,
                                 choices().source);
        }
        const bool isDoor = (object.kind == ObjectKind::Door || object.kind == ObjectKind::Actor) &&
                            !placesBridge() && findBlock(project, object);
        if (std::optional<DoorSpan> span =
                isDoor ? planDoor(scene().storey(), context().cellSize(), pointer.cell)
                       : std::nullopt) {
            span->beside = isTrial ? std::nullopt : span->beside;
            fitDoor(project, object, scene().storey(), context().cellSize(), *span);
        }
        return object;
    }

    std::optional<ObjectRef> m_object;
    Pointer m_pressed;
};

} // namespace

std::unique_ptr<LevelTool> makePlaceTool(ToolContext& context) {
    return std::make_unique<PlaceTool>(context);
}

} // namespace sandtable
