#include "widgets/clips/ClipViewer.h"

#include "project/edits/ObjectEdits.h"
#include "widgets/clips/ClipStage.h"
#include "widgets/clips/TrimBar.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/Pane.h"
#include "widgets/common/QtText.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QToolButton>

namespace sandtable {

namespace {

/// Of its hips over the ground, from a few of its frames.
double usualSpeedOf(const Clip& clip, const Skeleton& skeleton) {
    const int steps = std::clamp(static_cast<int>(clip.seconds()), 1, 60);
    const auto placeAt = [&](int step) {
        const double frame = std::lerp(clip.firstFrame(), clip.lastFrame(), 1.0 * step / steps);
        return onGround(placed(*skeleton.bones, clip.keys->at(frame))[skeleton.hips()].position);
    };
    double length = 0.0;
    for (int step = 0; step < steps; ++step) {
        length += glm::distance(placeAt(step), placeAt(step + 1));
    }
    return clip.fields.get<double>("speed") + (clip.seconds() > 0 ? length / clip.seconds() : 0.0);
}

} // namespace

ClipViewer::ClipViewer(Session& session, Use use)
    : m_session(session), m_header(new PaneHeader), m_stage(new ClipStage),
      m_skeletons(new QComboBox), m_bar(new TrimBar), m_loop(new QCheckBox(tr("Loop"))),
      m_reading(plainLabel({}, "muted")), m_transport(makeTransport()) {
    m_skeletons->setAccessibleName(tr("Shown on"));
    m_skeletons->setToolTip(tr("The skeleton to try it on."));
    m_skeletons->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_skeletons->setMaximumWidth(200);
    m_header->addWidget(m_skeletons);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_header);
    column->addWidget(m_stage, 1);
    QSizePolicy keepsItsRoom = m_stage->sizePolicy();
    keepsItsRoom.setRetainSizeWhenHidden(true);
    m_stage->setSizePolicy(keepsItsRoom);
    m_stage->setFocusPolicy(Qt::ClickFocus);
    column->addWidget(m_transport);
    m_loop->setVisible(use == Use::Editing);
    m_bar->setTrimmable(use == Use::Editing);
    setFocusProxy(m_bar);
    m_playing.setInterval(16);
    connect(&m_playing, &QTimer::timeout, this, &ClipViewer::playOn);
    connect(&session, &Session::projectChanged, this, &ClipViewer::refresh);
    connect(&session, &Session::selectionChanged, this, &ClipViewer::refresh);
    connect(m_skeletons, &QComboBox::currentIndexChanged, this, &ClipViewer::refresh);
}

QWidget* ClipViewer::makeTransport() {
    m_play = makeAction(this,
                        {"playClip", tr("Play Clip"),
                         tr("Play or pause the clip. Space does the same."), icon("play")},
                        [this] { setPlaying(!m_playing.isActive()); });
    auto* button = new QToolButton;
    button->setDefaultAction(m_play);
    button->setAccessibleName(m_play->text());
    m_loop->setAccessibleName(tr("Loop the clip"));
    m_loop->setToolTip(toQt(clipDescriptor().field("loop")->help));
    m_reading->setMinimumWidth(130);
    auto* transport = new QWidget;
    auto* row = new QHBoxLayout(transport);
    row->setContentsMargins(6, 4, 10, 4);
    row->addWidget(button);
    row->addWidget(m_bar, 1);
    row->addWidget(m_reading);
    row->addWidget(m_loop);
    connect(m_bar, &TrimBar::scrubbed, this, [this](int frame) {
        setPlaying(false);
        goTo(frame);
    });
    connect(m_bar, &TrimBar::trimmed, this, &ClipViewer::trim);
    connect(m_bar, &TrimBar::trimEnded, this, [this] { m_session.commitGesture(tr("Trim Clip")); });
    connect(&m_session, &Session::gestureInterrupted, m_bar, &TrimBar::letGoOfHandle);
    connect(m_loop, &QCheckBox::clicked, this, [this](bool loops) {
        m_session.apply(tr("Change Loop"), [&](Project& project) {
            setField(project, m_object, clipDescriptor(), "loop", loops);
        });
    });
    return transport;
}

void ClipViewer::refresh() {
    const ObjectRef selected = m_session.selection().value_or(ObjectRef());
    if (!isVisible() || !shows(selected.kind)) {
        return;
    }
    const bool isAnother = std::exchange(m_object, selected) != selected;
    m_stage->showProject(m_session.project());
    const AnimationLibrary& library = m_stage->library();
    const Clip* clip =
        selected.kind == ObjectKind::Clip ? findById(library.clips(), selected.id) : nullptr;
    const Skeleton* own =
        clip != nullptr ? library.skeletonOf(*clip) : findById(library.skeletons(), selected.id);
    const QString title = toQt(findName(m_session.project(), selected).value_or(""));
    m_retargeting.reset();
    m_stage->setVisible(own != nullptr);
    m_transport->setVisible(own != nullptr && clip != nullptr);
    m_skeletons->setVisible(own != nullptr && clip != nullptr && library.skeletons().size() > 1);
    if (own == nullptr || clip == nullptr) {
        setPlaying(false);
        m_header->setTitle(
            title,
            own != nullptr
                ? tr("%1 joints, %2 m tall").arg(own->bones->size()).arg(own->height(), 0, 'f', 2)
                : tr("Choose the skeleton that it was recorded on."));
        if (own != nullptr) {
            m_stage->showPosture(*own, restOf(*own->bones), true);
        }
        return;
    }
    offerSkeletons(own->id, isAnother);
    m_clip = *clip;
    m_target = library.skeletons().at(m_skeletons->currentIndex());
    m_retargeting = std::make_unique<Retargeting>(*own, m_target);
    m_header->setTitle(title, tr("%1 s, at about %2 m/s, with %3 frames a second")
                                  .arg(clip->seconds(), 0, 'f', 2)
                                  .arg(usualSpeedOf(*clip, *own), 0, 'f', 1)
                                  .arg(roundTo(clip->keys->rate, 10)));
    m_bar->showRange(clip->keys->frames, clip->firstFrame(), clip->lastFrame());
    m_loop->setChecked(clip->loops());
    goTo(isAnother ? clip->firstFrame() : m_frame);
    if (isAnother) {
        setPlaying(true);
    }
}

void ClipViewer::offerSkeletons(const Id& own, bool isAnotherClip) {
    const QSignalBlocker quiet(m_skeletons);
    const QVariant chosen = isAnotherClip ? QVariant() : m_skeletons->currentData();
    m_skeletons->clear();
    for (const Skeleton& skeleton : m_stage->library().skeletons()) {
        m_skeletons->addItem(iconOf(ObjectKind::Skeleton), toQt(skeleton.name),
                             toQt(skeleton.id.text()));
    }
    const int row = m_skeletons->findData(chosen);
    m_skeletons->setCurrentIndex(row >= 0 ? row : m_skeletons->findData(toQt(own.text())));
}

void ClipViewer::setPlaying(bool isPlaying) {
    isPlaying = isPlaying && m_retargeting;
    m_play->setIcon(icon(isPlaying ? "pause" : "play"));
    m_stage->setMoving(isPlaying);
    m_sinceFrame.start();
    isPlaying ? m_playing.start() : m_playing.stop();
    const bool isOutside =
        isPlaying && (m_frame < m_clip.firstFrame() || m_frame >= m_clip.lastFrame());
    goTo(isOutside ? m_clip.firstFrame() : m_frame);
}

void ClipViewer::playOn() {
    const double first = m_clip.firstFrame();
    const double length = m_clip.lastFrame() - first;
    const double into =
        m_frame - first + (static_cast<double>(m_sinceFrame.restart()) / 1000 * m_clip.keys->rate);
    if (into < length || (m_clip.loops() && length > 0)) {
        goTo(first + std::fmod(into, length));
    } else {
        m_frame = first + length;
        setPlaying(false);
    }
}

void ClipViewer::goTo(double frame) {
    if (!m_retargeting) {
        return;
    }
    m_frame = std::clamp(frame, 0.0, m_clip.keys->frames - 1.0);
    m_bar->showFrame(m_frame);
    m_reading->setText(tr("Frame %1 of %2").arg(qRound(m_frame) + 1).arg(m_clip.keys->frames));
    m_stage->showPosture(m_target, (*m_retargeting)(m_clip.keys->at(m_frame)), false);
}

void ClipViewer::trim(int first, int last) {
    m_session.previewAfresh([&](Project& project) {
        setField(project, m_object, clipDescriptor(), "trim_start", first);
        setField(project, m_object, clipDescriptor(), "trim_end", m_clip.keys->frames - 1 - last);
    });
}

void ClipViewer::showEvent(QShowEvent* /*event*/) {
    m_object = {};
    refresh();
}

void ClipViewer::hideEvent(QHideEvent* /*event*/) {
    setPlaying(false);
}

void ClipViewer::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space) {
        m_play->trigger();
    } else if (event->key() == Qt::Key_Escape) {
        m_session.cancelGesture();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace sandtable
