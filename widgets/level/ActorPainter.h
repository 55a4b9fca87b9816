#pragma once

#include "widgets/level/ActorsInView.h"
#include "widgets/level/Viewport.h"

namespace sandtable {

/// Draws actors from above.
class ActorPainter {
public:
    ActorPainter(QPainter& painter, const Viewport& view, const LevelScene& scene);

    void paintActors(const ActorsInView& actors);
    void paintActor(const ActorLook& look, const Whereabouts& where);

private:
    void paintCharacter(const ActorLook& look, const Pose& pose);
    void paintSolid(ActorLook look, const Whereabouts& where);
    /// The higher it is over the floor, the further off its shadow falls.
    void paintShadow(const ActorLook& look, const Whereabouts& where);
    void paintRinged(const ActorLook& look, const Whereabouts& where, bool selected);
    void paintSprite(const ActorLook& look, const Whereabouts& where, bool selected);

    QPainter& m_painter;
    const Viewport& m_view;
    const LevelScene& m_scene;
    /// By colour, shape, length, width, facing, and whether it is selected.
    std::map<std::tuple<QRgb, ShapeKind, double, double, double, bool>, QImage> m_sprites;
};

} // namespace sandtable
