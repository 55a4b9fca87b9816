#pragma once

#include "widgets/debug/Study.h"

#include <QWidget>

namespace sandtable {

/// The run from left to right: a ruler to scrub, and under it each actor's lanes and plots.
class TimelineView : public QWidget {
    Q_OBJECT

public:
    TimelineView(Session& session, Player& player, const Study& study);

    double xOf(std::int64_t tick) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// It has a lane or a plot. Both last until the study finds more.
    struct Row {
        QString label;
        int top = 0;
        int height = 0;
        QColor colour;
        const Lane* lane = nullptr;
        const Plot* plot = nullptr;
    };

    void layOutRows();
    /// The ticks at its left and right edges.
    std::pair<double, double> span() const;
    std::int64_t tickAt(double x) const;
    const Spell* spellAt(const QPointF& point) const;
    QString tipAt(const QPointF& point) const;
    void paintRuler(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;
    void paintLane(QPainter& painter, const Row& row) const;
    void paintPlot(QPainter& painter, const Row& row) const;

    Session& m_session;
    Player& m_player;
    const Study& m_study;
    std::vector<Row> m_rows;
    std::optional<std::pair<double, double>> m_zoomed;
};

} // namespace sandtable
