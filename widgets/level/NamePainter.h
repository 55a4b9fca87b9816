#pragma once

#include "widgets/level/ActorsInView.h"
#include "widgets/level/PlateLayout.h"

#include <QCoreApplication>

namespace sandtable {

/// Writes actors' names beside them, with what else there is to say of the selected ones.
class NamePainter {
    Q_DECLARE_TR_FUNCTIONS(NamePainter)

public:
    NamePainter(DebugDraw& draw, const LevelScene& scene) : m_draw(draw), m_scene(scene) {}

    void paint(const ActorsInView& actors);

private:
    void paintName(const ActorsInView::Shown& actor, PlateLayout& layout);
    QString nameOf(std::size_t actor) const;
    /// What went wrong with its last move, to follow its name.
    QString troubleOf(std::size_t actor) const;
    QString readingsOf(std::size_t actor) const;

    DebugDraw& m_draw;
    const LevelScene& m_scene;
};

} // namespace sandtable
