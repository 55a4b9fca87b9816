#include "physics/Character.h"

#include "physics/Bounds.h"
#include "physics/Footwork.h"

namespace sandtable::physics {
namespace {

/// On the ground, a knock decays by a factor of e^-this in a second.
constexpr double knockDecay = 6.0;

const LiveBody* carrierOf(const Scene& scene, const LiveBody& body) {
    const LiveBody* ground = body.isGrounded ? scene.find(body.ground) : nullptr;
    return ground != nullptr && !ground->isCharacter() ? ground : nullptr;
}

/// How far it may sink in a step and keep to the ground: down a stair, and the steepest slope.
double dropOver(const LiveBody& body, double distance) {
    return body.definition.stepHeight +
           (distance * std::tan(glm::radians(body.definition.steepestSlope))) + (2 * characterSkin);
}

/// Beyond which nothing can be met in a step.
double rangeOf(const LiveBody& body, double gravity, double seconds) {
    const double acceleration = (glm::length(body.force) / body.definition.mass) +
                                std::abs(gravity * body.definition.gravityScale);
    const double speed = glm::length(body.aim) + glm::length(body.wish) + glm::length(body.thrown) +
                         std::min(acceleration * seconds, topSpeed);
    return (speed * seconds) + dropOver(body, speed * seconds) + body.geometry->bounds().max.x;
}

/// One step of one character.
class CharacterMove {
public:
    CharacterMove(Scene& scene, LiveBody& body, double seconds)
        : m_scene(scene), m_body(body), m_seconds(seconds), m_half(body.geometry->bounds().max),
          m_feet(scene, body, rangeOf(body, scene.gravity, seconds)),
          m_position(body.place.position) {}

    void run() {
        const double risingBefore = m_body.thrown.y;
        const Vec3 acceleration = (m_body.force / m_body.definition.mass) -
                                  (upwards * (m_scene.gravity * m_body.definition.gravityScale));
        m_body.thrown = noLongerThan(m_body.thrown + (acceleration * m_seconds), topSpeed);
        const double rise = (risingBefore + m_body.thrown.y) / 2 * m_seconds;
        const Vec3 walk = levelPart(m_body.wish + m_body.thrown) * m_seconds;
        const Vec3 carried = carriedTravel();
        const bool staysDown = m_body.isGrounded && rise <= 0;
        m_velocity =
            ((walk + carried) / m_seconds) + (upwards * (staysDown ? 0.0 : rise / m_seconds));

        ride(carried);
        m_position = m_feet.pushedOut(m_position);
        m_feet.floorHeight = m_position.y - m_half.y + (staysDown ? m_body.footing : 0.0);
        walkOn(walk, staysDown);
        m_body.isGrounded = false;
        if (!staysDown || !settle()) {
            fall(rise);
        }
        finish();
    }

private:
    void note(const Hit& hit) {
        const LiveBody& other = m_scene.at(hit.body);
        const Vec3 velocity = other.unhindered().at(hit.position - other.centre());
        m_scene.contacts.note(m_body.id, hit.body, 0, glm::dot(velocity - m_velocity, hit.normal));
    }

    Vec3 carriedTravel() const {
        const LiveBody* carrier = carrierOf(m_scene, m_body);
        if (carrier == nullptr) {
            return Vec3(0.0);
        }
        const Vec3 travel = carrier->twist.linear * m_seconds;
        const Vec3 lever = m_position - (upwards * m_half.y) - (carrier->centre() - travel);
        return travel + (turnBy(carrier->twist.angular * m_seconds) * lever) - lever;
    }

    void ride(const Vec3& travel) {
        if (travel != Vec3(0.0)) {
            // Its carrier has moved already, and may be in the way of catching up.
            const std::vector<LiveBody*> all = m_feet.obstacles;
            std::erase(m_feet.obstacles, carrierOf(m_scene, m_body));
            m_feet.floorHeight = m_position.y - m_half.y + travel.y;
            m_position =
                m_feet.slide(m_feet.reached(m_position, upwards * travel.y), levelPart(travel)).end;
            m_feet.obstacles = all;
        }
    }

    void walkOn(const Vec3& travel, bool mayStep) {
        Footwork::Slide best = m_feet.slide(m_position, travel);
        if (mayStep && !best.walls.empty()) {
            const std::optional<Footwork::Slide> over = m_feet.stepUp(m_position, travel);
            if (over && glm::dot(over->end - best.end, travel) > 1e-4 * glm::dot(travel, travel)) {
                best = *over;
            }
        }
        m_position = best.end;
        for (const Hit& wall : best.walls) {
            note(wall);
            const Vec3 outwards = levelPart(wall.normal);
            m_body.thrown -= outwards * std::min(glm::dot(m_body.thrown, outwards), 0.0);
        }
    }

    void standOn(const Hit& hit) {
        note(hit);
        m_body.isGrounded = true;
        m_body.ground = hit.body;
        m_body.footing = hit.position.y - (m_position.y - m_half.y);
    }

    /// Keeps to the ground, down slopes and steps.
    bool settle() {
        const double drop =
            dropOver(m_body, glm::distance(onGround(m_position), onGround(m_body.place.position)));
        m_feet.floorHeight = std::max(m_feet.floorHeight, m_position.y - m_half.y);
        const std::optional<Hit> hit = m_feet.sweep(m_position, upwards * -drop);
        if (!hit || !m_feet.isFooting(*hit)) {
            return false;
        }
        m_position.y -= drop * hit->fraction;
        standOn(*hit);
        return true;
    }

    void fall(double rise) {
        const double startHeight = m_position.y;
        constexpr int lastRound = 3;
        Vec3 rest = upwards * rise;
        for (int round = 0; round <= lastRound; ++round) {
            const std::optional<Hit> hit = m_feet.sweep(m_position, rest);
            m_position += rest * (hit ? hit->fraction : 1.0);
            if (!hit) {
                return;
            }
            m_feet.floorHeight = m_position.y - m_half.y;
            const bool isWedged = round == lastRound && startHeight - m_position.y < -rise / 1000;
            if (rise < 0 && (isWedged || m_feet.isFooting(*hit))) {
                standOn(*hit);
                return;
            }
            note(*hit);
            if (rise > 0 && hit->normal.y < -0.5) {
                break;
            }
            rest = (rest - (hit->normal * glm::dot(rest, hit->normal))) * (1 - hit->fraction);
        }
        // Under a ceiling, or scraping down between slopes.
        m_body.thrown.y = rise > 0 ? 0.0 : (m_position.y - startHeight) / m_seconds;
    }

    void finish() {
        if (m_body.isGrounded) {
            const Vec3 knock = levelPart(m_body.thrown) * std::exp(-knockDecay * m_seconds);
            m_body.thrown = glm::length(knock) > 1e-4 ? knock : Vec3(0.0);
        }
        m_position = boundedPoint(m_position);
        Vec3 velocity = (m_position - m_body.place.position) / m_seconds;
        velocity.y = m_body.isGrounded ? m_body.aim.y : m_body.thrown.y;
        m_body.twist = {noLongerThan(velocity, topSpeed)};
        m_body.place.position = m_position;
        m_body.force = m_body.wish = Vec3(0.0);
        m_scene.tree.update(m_body);
    }

    Scene& m_scene;
    LiveBody& m_body;
    double m_seconds;
    Vec3 m_half;
    Footwork m_feet;
    Vec3 m_position;
    Vec3 m_velocity{}; ///< That it means to have.
};

} // namespace

void aimCharacter(const Scene& scene, LiveBody& body) {
    // Its fall is left out: nothing could yield to that, so it would press a crate into the floor.
    body.aim = levelPart(body.wish + body.thrown);
    if (const LiveBody* carrier = carrierOf(scene, body)) {
        body.aim += carrier->twist.at(
            body.place.position - (upwards * body.geometry->bounds().max.y) - carrier->centre());
    }
    body.aim = noLongerThan(body.aim, topSpeed);
}

void moveCharacter(Scene& scene, LiveBody& body, double seconds) {
    CharacterMove(scene, body, seconds).run();
}

void noteCharacterContacts(Scene& scene, const LiveBody& body) {
    Footwork(scene, body, partingGap)
        .forEachGapWithin(
            body.place.position, partingGap, [&](const LiveBody& other, const Gap& gap) {
                const Vec3 velocity = other.twist.at(gap.point - other.centre());
                scene.contacts.note(body.id, other.id, gap.distance,
                                    glm::dot(velocity - body.twist.linear, gap.normal));
                if (gap.distance <= touchingGap && (body.id < other.id || !other.isCharacter())) {
                    scene.contacts.draw({body.id, other.id, gap.point, gap.normal});
                }
            });
}

} // namespace sandtable::physics
