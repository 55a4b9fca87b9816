#pragma once

#include <QWidget>

namespace sandtable {

/// A clip's frames. A drag scrubs, and a drag of either end's handle trims.
class TrimBar : public QWidget {
    Q_OBJECT

public:
    TrimBar();

    void setTrimmable(bool isTrimmable) { m_isTrimmable = isTrimmable; }
    void showRange(int frames, int first, int last);
    void showFrame(double frame);
    /// The rest of a drag that trims only scrubs.
    void letGoOfHandle() { m_held = Held::Playhead; }
    /// In pixels.
    double placeOf(double frame) const;

Q_SIGNALS:
    void scrubbed(int frame);
    void trimmed(int first, int last);
    void trimEnded();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Held : std::uint8_t { Playhead, First, Last };

    Held heldAt(double x) const;

    bool m_isTrimmable = true;
    int m_frames = 1;
    int m_first = 0;
    int m_last = 0;
    double m_frame = 0.0;
    Held m_held = Held::Playhead;
    double m_grip = 0.0; ///< How far from its frame a handle was taken, in pixels.
};

} // namespace sandtable
