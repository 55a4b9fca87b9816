#pragma once

#include "project/Objects.h"
#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"

#include <QCoreApplication>

class QPainter;

namespace sandtable {

/// Draws what stands on the terrain: routes, paths and actors.
class ActorPainter {
    Q_DECLARE_TR_FUNCTIONS(ActorPainter)

public:
    ActorPainter(QPainter& painter, const Viewport& view, const LevelScene& scene);

    void paintRoutes();
    void paintPaths();
    void paintActors();

    void paintRoute(const Route& route, bool loops, bool emphasised);
    void paintActor(const ActorLook& look, const Whereabouts& where);

    /// In pixels: an actor stays large enough to see and to click at any zoom.
    static double radiusOnScreen(const Viewport& view, const ActorLook& look);

private:
    struct Shown {
        std::size_t index;
        const ActorLook* look;
        std::pair<bool, double> depth;
    };

    void paintCharacter(const ActorLook& look, const Pose& pose);
    void paintSolid(ActorLook look, const Whereabouts& where);
    /// The higher it is over the floor, the further off its shadow falls.
    void paintShadow(const ActorLook& look, const Whereabouts& where);
    void paintNames(const std::vector<Shown>& shown);
    QString readingsOf(std::size_t actor) const;
    QString nameOf(std::size_t actor) const;
    /// What went wrong with its last move, to follow its name.
    QString troubleOf(std::size_t actor) const;
    /// The radius of the ring round a selected actor, in pixels.
    double ringOf(const ActorLook& look) const;
    void paintRinged(const ActorLook& look, const Whereabouts& where, bool selected);
    void paintSprite(const ActorLook& look, const Whereabouts& where, bool selected);
    void paintStop(const QPointF& centre, const RouteStop& stop, bool emphasised);

    QPainter& m_painter;
    const Viewport& m_view;
    const LevelScene& m_scene;
    /// By colour, shape, length, width, facing, and whether it is selected.
    std::map<std::tuple<QRgb, ShapeKind, double, double, double, bool>, QImage> m_sprites;
};

} // namespace sandtable
