#include "widgets/clips/ClipStage.h"

#include "bundle/looks/Stature.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/Marks.h"
#include "widgets/scene3d/shot/Skies.h"

#include <QMouseEvent>
#include <QPainter>

namespace sandtable {
namespace {

constexpr int stageSide = 80;

Terrain makeStageFloor() {
    CellGrid cells(stageSide, stageSide);
    cells.fill(cells.bounds(), Id("floor"));
    Record floor{Id("floor"), {}, Fields(materialDescriptor())};
    floor.fields["colour"] = std::string("#4a5565");
    return {cells, 1.0, {floor}};
}

} // namespace

ClipStage::ClipStage() : m_floor(makeStageFloor()) {
    setAccessibleName(tr("Character"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setMinimumSize(200, 160);
}

void ClipStage::showProject(const Project& project) {
    m_scene.showProject(project, {});
    m_styles.follow(m_scene);
    m_puppets.keepOnly(library(), m_scene.meshes());
}

void ClipStage::showPosture(const Skeleton& skeleton, const Posture& posture, bool namesJoints) {
    m_skeleton = skeleton;
    m_posture = posture;
    m_namesJoints = namesJoints;
    redraw();
}

void ClipStage::redraw() {
    m_isStale = true;
    if (m_isRendering || !isVisible() || !m_skeleton.bones) {
        return;
    }
    // Whatever its size it is shown as large as a person, and stays in the middle cell.
    const Posture places = placed(*m_skeleton.bones, m_posture);
    double reach = m_skeleton.height();
    for (const Transform& joint : placed(*m_skeleton.bones, restOf(*m_skeleton.bones))) {
        reach = std::max(reach, 1.6 * glm::length(onGround(joint.position)));
    }
    const double stature = 1.8 / reach;
    const Vec3 hips = m_skeleton.turnToActor() * places[m_skeleton.hips()].position * stature;
    const Transform place{atHeight(Vec2(stageSide / 2.0) - glm::floor(onGround(hips)), 0),
                          m_skeleton.turnToActor()};
    Shot shot = makeShot(place, stature);
    shot.focus = atHeight(onGround(place.position + hips), m_skeleton.height() * stature / 2);
    const Quat turn = turnedBy(m_facing, m_pitch);
    shot.camera = {{shot.focus - (turn * Vec3(m_distance, 0, 0)), turn}, size()};
    shot.bounds = Box{shot.focus, shot.focus}.grown(1);

    Shown next{.skeleton = m_skeleton};
    for (const Transform& joint : places) {
        next.joints << shot.camera.toScreen(place.toLevel(joint.position * stature));
    }
    if (!m_thread) {
        m_thread = std::make_unique<RenderThread>();
    }
    m_isStale = false;
    m_isRendering = true;
    m_thread->render(std::move(shot), [this, next](const Rendered& rendered) {
        m_shown = next;
        m_shown.rendered = rendered;
        m_isRendering = false;
        update();
        if (m_isStale) {
            redraw();
        }
    });
}

Shot ClipStage::makeShot(const Transform& place, double stature) {
    const auto skin = std::ranges::find_if(
        m_scene.meshes(), [this](const MeshAsset& mesh) { return isSkinFor(mesh, m_skeleton); });
    const Puppet& puppet =
        m_puppets.of(m_skeleton, skin != m_scene.meshes().end() ? &*skin : nullptr);
    Model model{.form = Form::Mesh,
                .mesh = puppet.mesh(),
                .styles = puppet.isMannequin() ? m_styles.ofMannequin(m_styles.plain())
                                               : m_styles.ofMesh(&puppet.mesh(), m_styles.plain()),
                .instances = {{place, Vec3(stature), 0xc9ab86}}};
    puppet.pose(m_posture, model.joints);
    Lamp sun = plainSun();
    sun.place.rotation = turnedBy(m_facing + 40, -50);
    return {.pixelRatio = devicePixelRatioF(),
            .ground = {m_floor, {{Id("floor"), {m_styles.plain(), m_styles.plain()}}}},
            .models = {std::move(model)},
            .lamps = {sun},
            .sky = plainSky(),
            .isDraft = m_isMoving};
}

void ClipStage::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), Theme::current().canvas);
    painter.drawImage(rect(), m_shown.rendered.image);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_shown.skeleton.bones && (m_namesJoints || m_shown.rendered.image.isNull())) {
        paintJoints(painter);
    }
}

void ClipStage::paintJoints(QPainter& painter) const {
    const Skeleton& skeleton = m_shown.skeleton;
    const QPolygonF& joints = m_shown.joints;
    painter.setPen(
        QPen(m_shown.rendered.image.isNull() ? Theme::current().text : QColor(Qt::white), 1.5));
    for (int bone = 1; bone < joints.size(); ++bone) {
        painter.drawLine(joints[(*skeleton.bones)[bone].parent], joints[bone]);
    }
    painter.setPen(Qt::black);
    painter.setBrush(Theme::current().accent);
    for (const int bone : skeleton.map.bones) {
        if (bone >= 0) {
            painter.drawEllipse(joints[bone], 4, 4);
        }
    }
    QStringList names;
    for (int bone = 0; bone < joints.size() && names.size() < 4; ++bone) {
        const auto part = std::ranges::find(skeleton.map.bones, bone) - skeleton.map.bones.begin();
        if (QLineF(joints[bone], m_pointer).length() < 7) {
            const QString name = toQt((*skeleton.bones)[bone].name);
            names << (skeleton.map.has(bone)
                          ? tr("%1: %2").arg(toQt(skeletonDescriptor().fields[part + 1].label),
                                             name)
                          : name);
        }
    }
    for (int line = 0; line < names.size(); ++line) {
        paintPlate(painter, m_pointer + QPointF(0, 16 + (18 * line)), names[line]);
    }
}

void ClipStage::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

void ClipStage::showEvent(QShowEvent* /*event*/) {
    redraw();
}

void ClipStage::mousePressEvent(QMouseEvent* event) {
    m_pointer = event->position();
}

void ClipStage::mouseMoveEvent(QMouseEvent* event) {
    const QPointF step = event->position() - std::exchange(m_pointer, event->position());
    if (event->buttons() != Qt::NoButton) {
        m_facing -= 0.4 * step.x();
        m_pitch = std::clamp(m_pitch - (0.4 * step.y()), -89.0, 0.0);
        redraw();
    }
    update();
}

void ClipStage::wheelEvent(QWheelEvent* event) {
    m_distance = std::clamp(m_distance / std::pow(1.0015, event->angleDelta().y()), 1.0, 20.0);
    redraw();
}

} // namespace sandtable
