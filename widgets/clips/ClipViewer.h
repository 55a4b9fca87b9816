#pragma once

#include "animation/Retargeting.h"
#include "widgets/common/Session.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;

namespace sandtable {

class ClipStage;
class PaneHeader;
class TrimBar;

/// The clip that is selected, to play, scrub, trim and loop, on any skeleton; or the skeleton that
/// is selected, at rest.
class ClipViewer : public QWidget {
    Q_OBJECT

public:
    enum class Use : std::uint8_t { Editing, Watching };

    explicit ClipViewer(Session& session, Use use = Use::Editing);

    static bool shows(ObjectKind kind) {
        return kind == ObjectKind::Clip || kind == ObjectKind::Skeleton;
    }
    void pause() { setPlaying(false); }
    double frame() const { return m_frame; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* makeTransport();
    void refresh();
    void offerSkeletons(const Id& own, bool isAnotherClip);
    void setPlaying(bool isPlaying);
    void playOn();
    void goTo(double frame);
    void trim(int first, int last);

    Session& m_session;
    PaneHeader* m_header;
    ClipStage* m_stage;
    QComboBox* m_skeletons;
    TrimBar* m_bar;
    QCheckBox* m_loop;
    QLabel* m_reading;
    QAction* m_play = nullptr;
    QWidget* m_transport;
    ObjectRef m_object;
    // Null or empty unless there is a clip that can be played.
    Clip m_clip;
    Skeleton m_target;
    std::unique_ptr<Retargeting> m_retargeting;
    double m_frame = 0.0;
    QTimer m_playing;
    QElapsedTimer m_sinceFrame;
};

} // namespace sandtable
