#pragma once

#include "widgets/scene3d/Camera.h"

namespace sandtable {

class LevelScene;

/// Where the designer looks from: at a focus, from a distance.
class CameraRig {
public:
    enum class Mode : std::uint8_t {
        Orbit, ///< It turns about the focus.
        Fly,   ///< It turns about the eye.
        Follow ///< The focus is an actor.
    };

    Mode mode() const { return m_mode; }
    void setMode(Mode mode);
    /// Keeps up with the level, the view's size and the actor that is followed.
    void follow(const LevelScene& scene, const QSizeF& size);

    Camera camera() const;
    const Vec3& focus() const { return m_focus; }
    /// Round all that the level holds, as it was placed.
    const Box& bounds() const { return m_bounds; }
    std::optional<std::size_t> followed() const { return m_followed; }
    /// Whether the view is that of the followed actor's Camera, which the designer cannot turn.
    bool isActorsOwn() const { return m_actorsOwn.has_value(); }

    /// Until it is next moved, the whole level stays in view.
    void frameAll();
    void lookAt(const Vec3& focus, double facing, double pitch, double distance);
    void centreOn(const Vec3& focus) { lookAt(focus, m_facing, m_pitch, m_distance); }
    /// The same, and from close by.
    void goTo(const Vec3& focus);
    /// Puts the focus as deep as this point, which changes nothing that is seen.
    void focusAsDeepAs(const Vec3& point);
    void turn(const QPointF& pixels);
    void pan(const QPointF& pixels);
    /// Above 1 it goes nearer. `anchor` stays where it is on screen.
    void zoom(double factor, const Vec3& anchor);
    /// `way` is ahead, up and to the right, in seconds of flight.
    void fly(const Vec3& way);

private:
    Vec3 forward() const { return turnedBy(m_facing, m_pitch) * Vec3(1, 0, 0); }
    void fit();

    Mode m_mode = Mode::Orbit;
    Vec3 m_focus{};
    double m_facing = 100.0;
    double m_pitch = -48.0;
    double m_distance = 30.0;
    QSizeF m_size{1, 1};
    Box m_bounds{Vec3(0.0), Vec3(1.0)};
    std::optional<std::size_t> m_followed;
    std::optional<Camera> m_actorsOwn;
    bool m_isFramed = true;
};

} // namespace sandtable
