#include "app/editor/SceneWiring.h"

#include "project/edits/Scenery.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/Pane.h"
#include "widgets/level/LevelTools.h"
#include "widgets/scene3d/SceneBar.h"
#include "widgets/scene3d/SceneView.h"
#include "widgets/sound/SoundPlayer.h"

#include <QMenu>
#include <QSettings>

namespace sandtable {
namespace {

constexpr const char* keepsTopDownKey = "layout/keepsTopDown";
constexpr const char* mutedKey = "sound/muted";

QAction* makeStoredSwitch(QObject* owner, const ActionSpec& spec, const char* key) {
    QAction* action = makeAction(owner, spec, [] {});
    action->setCheckable(true);
    action->setChecked(QSettings().value(key).toBool());
    QObject::connect(action, &QAction::toggled, owner,
                     [key](bool isOn) { QSettings().setValue(key, isOn); });
    return action;
}

} // namespace

SceneWiring::SceneWiring(Workbench& bench, LevelView& level, LevelTools& tools)
    : m_bench(bench), m_level(level), m_tools(tools),
      m_scene(new SceneView(level, tools, bench.player())) {
    setHandleWidth(1);
    setChildrenCollapsible(false);
    addWidget(&level);
    addWidget(m_scene);
    setFocusProxy(&level);
    m_scene->hide();
}

void SceneWiring::addCommands(PaneHeader& header) {
    QMenu& menu = *m_bench.menus().view.addMenu(tr("&3D"));
    m_show = makeAction(
        this,
        {"show3d", tr("Show in &3D"), tr("Look at the level in 3D."), icon("mesh"), Qt::Key_F3},
        [this] { m_bench.documents().bringForward(ObjectKind::Level); });
    m_show->setCheckable(true);
    m_keepTopDown = makeStoredSwitch(this,
                                     {"keepTopDown", tr("Keep the &Top-Down View"),
                                      tr("Show the level from above, beside the 3D view."),
                                      icon("view-side-by-side"), Qt::Key_F4},
                                     keepsTopDownKey);
    menu.addActions({m_show, m_keepTopDown});
    menu.addSeparator();
    header.addButton(m_show);
    auto* bar = new SceneBar(*m_scene, m_level, menu);
    bar->addButton(m_keepTopDown);
    const auto show3d = [this] { m_show->setChecked(true); };
    connect(bar, &SceneBar::used, this, show3d);
    connect(m_keepTopDown, &QAction::triggered, this, show3d);
    connect(m_show, &QAction::toggled, this, &SceneWiring::arrange);
    connect(m_keepTopDown, &QAction::toggled, this, &SceneWiring::arrange);
    m_scene->addActions(m_level.actions());
    addSceneryCommands();
    addSound();
}

void SceneWiring::addSceneryCommands() {
    QMenu& menu = *m_bench.menus().level.addMenu(tr("Light and Sk&y"));
    for (const auto& [form, name, picture] : {std::tuple{Form::DirectionalLight, tr("Sun"), "sun"},
                                              {Form::PointLight, tr("Lamp"), "lamp"},
                                              {Form::SpotLight, tr("Spotlight"), "spot"},
                                              {Form::Sky, tr("Sky"), "sky"},
                                              {Form::Particles, tr("Particles"), "particles"}}) {
        const QString label = tr("Add %1").arg(name);
        menu.addAction(
            makeAction(this,
                       {"add" + QString(picture).left(1).toUpper() + QString(picture).mid(1), label,
                        tr("Make an archetype for it, and click to place one."), icon(picture)},
                       [this, form, name, label] {
                           ObjectRef added;
                           m_bench.session().apply(label, [&](Project& project) {
                               added = addScenery(project, form, name.toStdString());
                           });
                           m_bench.session().select(added);
                           m_tools.chooseToPlace(ObjectKind::Actor, added.id);
                       }));
    }
}

void SceneWiring::addSound() {
    auto* sound =
        new SoundPlayer(m_bench.session(), m_bench.player(), [this] { return listener(); }, this);
    m_mute = makeStoredSwitch(
        this, {"mute", tr("&Mute"), tr("Play no sounds."), icon("mute"), Qt::CTRL | Qt::Key_M},
        mutedKey);
    sound->setMuted(m_mute->isChecked());
    connect(m_mute, &QAction::toggled, sound, &SoundPlayer::setMuted);
    m_bench.menus().run.addAction(m_mute);
}

Listener SceneWiring::listener() const {
    const LevelScene& scene = m_level.scene();
    const CameraRig& rig = m_scene->rig();
    const bool isIn3d = m_scene->isVisible() && m_scene->canDraw();
    const Vec3 right = isIn3d ? rig.camera().right() : Vec3(1, 0, 0);
    if (isIn3d && (rig.mode() == CameraRig::Mode::Fly || rig.isActorsOwn())) {
        return {rig.camera().eye(), right};
    }
    if (const auto actor = isIn3d && rig.followed() ? rig.followed() : scene.leadingCamera()) {
        return {scene.positionOf(*actor), right};
    }
    const Vec2& middle = m_level.viewport().centre;
    return {isIn3d ? rig.focus() : atHeight(middle, scene.floorAt(middle)), right};
}

void SceneWiring::arrange() {
    const bool shows3d = m_show->isChecked();
    const bool showsTopDown = !shows3d || m_keepTopDown->isChecked();
    // Whoever gives the level the keys need not know which view is seen.
    m_level.setFocusProxy(showsTopDown ? nullptr : m_scene);
    QWidget* front = shows3d ? static_cast<QWidget*>(m_scene) : &m_level;
    front->show();
    front->setFocus();
    m_scene->setVisible(shows3d);
    m_level.setVisible(showsTopDown);
    setSizes({10'000, 10'000});
    Q_EMIT m_tools.changed();
}

void SceneWiring::resizeEvent(QResizeEvent* event) {
    // With some slack, so that a tool's bar does not turn it over.
    const double widest = orientation() == Qt::Horizontal ? 1.0 : 1.6;
    setOrientation(width() > height() * widest ? Qt::Horizontal : Qt::Vertical);
    QSplitter::resizeEvent(event);
}

void SceneWiring::frameAll() {
    m_level.frameAll();
    m_scene->rig().frameAll();
    m_scene->redraw();
}

void SceneWiring::zoomBy(double factor) {
    if (m_level.isHidden() || m_scene->hasFocus()) {
        m_scene->rig().zoom(factor, m_scene->rig().focus());
        m_scene->redraw();
    } else {
        m_level.zoomBy(factor);
    }
}

} // namespace sandtable
