#include "widgets/scene3d/SceneBar.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/scene3d/SceneView.h"

#include <QActionGroup>
#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QMenu>
#include <QToolButton>

namespace sandtable {

SceneBar::SceneBar(SceneView& view, const LevelView& level, QMenu& menu)
    : m_view(view), m_level(level), m_row(new QHBoxLayout(this)), m_clearance(new QDoubleSpinBox) {
    setObjectName("floatingBar");
    setAttribute(Qt::WA_StyledBackground);
    setAttribute(Qt::WA_NoMousePropagation);
    m_row->setContentsMargins(3, 3, 3, 3);
    m_row->setSpacing(1);
    auto* corner = new QVBoxLayout(&view);
    corner->setContentsMargins(8, 8, 8, legendHeight + 6);
    corner->addWidget(this, 0, Qt::AlignBottom | Qt::AlignRight);
    addCameras(menu);
    addCutaway(menu);
    connect(&view, &SceneView::pictureChanged, this, [this] { setVisible(m_view.canDraw()); });
}

void SceneBar::addButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    m_row->addWidget(button);
}

void SceneBar::addCameras(QMenu& menu) {
    auto* modes = new QActionGroup(this);
    const auto offer = [&](CameraRig::Mode mode, const ActionSpec& spec) {
        QAction* action = modes->addAction(makeAction(this, spec, [this, mode, help = spec.help] {
            Q_EMIT used();
            m_view.setMode(mode);
            m_view.setFocus();
            Q_EMIT m_view.session().reported(help);
        }));
        action->setCheckable(true);
        action->setChecked(mode == m_view.rig().mode());
        menu.addAction(action);
        addButton(action);
    };
    offer(
        CameraRig::Mode::Orbit,
        {"orbitCamera", tr("&Orbit"),
         tr("Drag with the right button to go round, and with Shift or the middle one to pan. The "
            "wheel zooms."),
         icon("orbit"), Qt::ALT | Qt::Key_4});
    offer(CameraRig::Mode::Fly,
          {"flyCamera", tr("&Fly"),
           tr("W, A, S and D fly, E and Q rise and sink, and Shift hurries. Drag to look round."),
           icon("fly"), Qt::ALT | Qt::Key_5});
    offer(CameraRig::Mode::Follow,
          {"followActor", tr("Follow &Actor"),
           tr("Go along with the selected actor, or look through its Camera if it has one."),
           icon("target"), Qt::ALT | Qt::Key_6});
    m_row->addSpacing(6);
}

void SceneBar::addCutaway(QMenu& menu) {
    m_cut = makeAction(this,
                       {"cutAway", tr("&Cut Away"), tr("Leave out what is above the storey shown."),
                        icon("cut"), Qt::ALT | Qt::Key_7},
                       [this] { Q_EMIT used(); });
    m_cut->setCheckable(true);
    menu.addAction(m_cut);
    m_clearance->setAccessibleName(tr("Height of the cut"));
    m_clearance->setToolTip(tr("How far above the floor of the storey shown the cut is."));
    m_clearance->setSuffix(tr(" m"));
    m_clearance->setDecimals(1);
    m_clearance->setRange(0.1, CellContent::highest);
    m_clearance->setSingleStep(0.2);
    m_clearance->setFixedWidth(58);
    m_row->addWidget(m_clearance);
    addButton(m_cut);
    connect(m_cut, &QAction::toggled, this, &SceneBar::applyCut);
    connect(m_clearance, &QDoubleSpinBox::valueChanged, this, &SceneBar::applyCut);
    connect(&m_level, &LevelView::sceneChanged, this, &SceneBar::followStorey);
    followStorey();
}

void SceneBar::followStorey() {
    const double floor = m_level.scene().storey().elevation();
    double above = Cutaway::none;
    for (const Storey& storey : m_level.scene().level().terrain.storeys()) {
        above = storey.elevation() > floor ? std::min(above, storey.elevation()) : above;
    }
    // A mesh may have its floors at any height.
    const double overHeads = std::max(2.0, 0.75 * (m_level.scene().footprint().max.y - floor));
    const double headroom =
        above == Cutaway::none ? overHeads : above - floor - Storey::slabThickness;
    if (std::exchange(m_headroom, headroom) != headroom) {
        m_clearance->setValue(headroom);
    }
}

void SceneBar::applyCut() {
    m_clearance->setVisible(m_cut->isChecked());
    m_view.cutAt(m_cut->isChecked() ? std::optional(m_clearance->value()) : std::nullopt);
}

} // namespace sandtable
