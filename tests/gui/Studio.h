#pragma once

#include "bundle/Descriptors.h"
#include "bundle/looks/RenderMaterial.h"
#include "project/Sections.h"
#include "project/edits/ComponentEdits.h"
#include "project/edits/LayerEdits.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "tests/gui/LevelDesigner.h"
#include "tests/gui/Watching.h"
#include "widgets/scene3d/SceneView.h"

#include <QBuffer>
#include <QSignalSpy>

namespace sandtable {

/// A pale floor of 24 m a side, seen in 3D with no overlays.
class Studio : public LevelDesigner {
public:
    using Given = std::map<std::string, Value>;

    Studio() : view(*window.findChild<SceneView*>()) {
        window.resize(1100, 720);
        for (const char* overlay : {"showNavMesh", "showGrid"}) {
            window.findChild<QAction*>(overlay)->setChecked(false);
        }
        set({ObjectKind::Material, Id("floor")}, materialDescriptor(), {{"colour", "#808080"}});
        fill({{0, 0}, {23, 23}}, {Id("floor")});
        press(Qt::Key_F3);
        lookFrom(90, -60, 22);
    }

    SceneView& view;
    const Id levelId{"main"};

    void edit(const Session::Edit& change) { window.session().apply("Set up", change); }
    void set(const ObjectRef& object, const TypeDescriptor& section, const Given& values) {
        edit([&](Project& project) {
            for (const auto& [field, value] : values) {
                if (const auto cause = whyNotSet(project, object, section, field, value)) {
                    throw std::runtime_error(*cause);
                }
                setField(project, object, section, field, value);
            }
        });
    }
    void restyle(const ObjectRef& actor, const Given& values) {
        set(actor, appearanceComponent(), values);
    }
    void fill(const CellRect& cells, const CellContent& content, const Id& storey = {}) {
        edit([&](Project& project) {
            project.levels.at(levelId).edit().cellsOf(storey).fill(cells, content);
        });
    }
    Id addStoreyOver(const CellRect& cells) {
        Id storey;
        edit([&](Project& project) {
            storey = addStorey(project, levelId).value_or(ObjectRef()).id;
        });
        set({ObjectKind::Material, Id("wood")}, materialDescriptor(), {{"colour", "#00c000"}});
        fill(cells, {Id("wood")}, storey);
        return storey;
    }
    /// With an archetype of its own, which has its name.
    ObjectRef add(const std::string& name, const Vec3& position, const Given& appearance,
                  double facing = 0) {
        const ObjectRef placed{ObjectKind::Actor, Id::fromName(name), levelId};
        ObjectRef archetype;
        edit([&](Project& project) {
            archetype = addArchetype(project, name);
            placeActor(project, placed, archetype.id, position, facing);
        });
        restyle(archetype, appearance);
        return placed;
    }
    void give(const ObjectRef& actor, const TypeDescriptor& component, const Given& values) {
        edit([&](Project& project) { sandtable::addComponent(project, actor, component); });
        set(actor, component, values);
    }
    ObjectRef addMaterial(const Given& values) {
        ObjectRef material;
        edit([&](Project& project) {
            material = addObject(project, ObjectKind::RenderMaterial, "Paint");
        });
        set(material, renderMaterialDescriptor(), values);
        return material;
    }
    Id addPicture(const QImage& image) {
        QBuffer png;
        image.save(&png, "PNG");
        Id picture;
        edit([&](Project& project) {
            picture = addAsset(project, "picture.png", png.data().toStdString());
        });
        return picture;
    }
    /// Then only lights that are placed give any.
    void darken() { add("Night", {0, 0, 0}, {{"shape", "sky"}, {"intensity", 0.0}}); }

    void lookFrom(double facing, double pitch, double distance, const Vec3& focus = {12, 0, 12}) {
        view.rig().lookAt(focus, facing, pitch, distance);
        view.redraw();
    }
    /// What OpenGL drew, without the marks over it.
    QImage picture() {
        if (!QTest::qWaitFor([this] { return !view.isBusy(); }, patience) ||
            view.rendered().image.isNull()) {
            throw std::runtime_error("No picture: " + view.rendered().trouble.toStdString());
        }
        return view.rendered().image;
    }
    QPoint pixelOf(const Vec3& point) const { return view.camera().toScreen(point).toPoint(); }
    QColor seenAt(const Vec3& point) { return picture().pixelColor(pixelOf(point)); }
    int lightAt(const Vec3& point) { return qGray(seenAt(point).rgb()); }
    int pixelsThat(const std::function<bool(const QColor&)>& counts) {
        const QImage image = picture();
        int count = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                count += counts(image.pixelColor(x, y)) ? 1 : 0;
            }
        }
        return count;
    }
};

inline bool isRed(const QColor& colour) {
    return colour.red() > 40 + std::max(colour.green(), colour.blue());
}

inline bool isGreen(const QColor& colour) {
    return colour.green() > 40 + std::max(colour.red(), colour.blue());
}

inline bool isBlue(const QColor& colour) {
    return colour.blue() > 40 + std::max(colour.red(), colour.green());
}

} // namespace sandtable
