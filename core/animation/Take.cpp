#include "animation/Take.h"

#include "animation/Retargeting.h"

#include <complex>
#include <numbers>

namespace sandtable {
namespace {

constexpr double takeRate = 30.0;

Transform frameOfWay(const Vec3& way) {
    return {{way.x, 0.0, way.y}, glm::angleAxis(way.z, Vec3(0, 1, 0))};
}

/// Where `way` would be if it had begun at `to` rather than at `from`.
Vec3 carried(const Vec3& way, const Vec3& from, const Vec3& to) {
    return {onGround(frameOfWay(to).toLevel(frameOfWay(from).toOwn(Vec3(way.x, 0.0, way.y)))),
            way.z + to.z - from.z};
}

/// The arc at one speed that goes as far and turns as much as `way`, if that keeps near it. For a
/// steady walk or a stand, smoothing would leave half of the sway in the way.
std::optional<std::vector<Vec3>> steadyWay(const std::vector<Vec3>& way, double leeway) {
    // As complex numbers in which a turn to the left is positive, the whole is p -> spin(1) p +
    // travel.
    using Point = std::complex<double>;
    const auto pointOf = [](const Vec3& place) { return Point(place.x, -place.y); };
    const double turn = way.back().z - way.front().z;
    const auto spin = [turn](double share) { return std::polar(1.0, turn * share); };
    const Point travel = pointOf(way.back()) - (spin(1) * pointOf(way.front()));
    const auto moved = [&](const Vec3& place, double share) {
        const Point part =
            std::abs(turn) < 1e-6 ? Point(share) : (spin(share) - 1.0) / (spin(1) - 1.0);
        const Point point = (spin(share) * pointOf(place)) + (part * travel);
        return Vec3(point.real(), -point.imag(), place.z + (turn * share));
    };
    const auto intervals = static_cast<double>(way.size() - 1);
    Vec3 start(0.0);
    for (std::size_t frame = 1; frame < way.size(); ++frame) {
        start += moved(way[frame], -static_cast<double>(frame) / intervals) / intervals;
    }
    std::vector<Vec3> steady(way.size());
    for (std::size_t frame = 0; frame < way.size(); ++frame) {
        steady[frame] = moved(start, static_cast<double>(frame) / intervals);
        const Vec3 gap = steady[frame] - way[frame];
        const bool isNear = glm::length(Vec2(gap)) < leeway && std::abs(gap.z) < glm::radians(20.0);
        if (!isNear) {
            return std::nullopt;
        }
    }
    return steady;
}

} // namespace

void Trajectory::putInto(PoseFeatures& features) const {
    for (std::size_t number = 0; number < 6; ++number) {
        features[number] = static_cast<float>(places[number / 2][static_cast<int>(number % 2)]);
        features[6 + number] =
            static_cast<float>(facings[number / 2][static_cast<int>(number % 2)]);
    }
    features[poseFeatureCount - 3] = static_cast<float>(velocity.x);
    features[poseFeatureCount - 1] = static_cast<float>(velocity.y);
}

Trajectory Trajectory::in(const PoseFeatures& features) {
    Trajectory trajectory{
        .velocity = {features[poseFeatureCount - 3], features[poseFeatureCount - 1]}};
    for (std::size_t step = 0; step < 3; ++step) {
        trajectory.places[step] = {features[2 * step], features[(2 * step) + 1]};
        trajectory.facings[step] = {features[6 + (2 * step)], features[7 + (2 * step)]};
    }
    return trajectory;
}

Take::Take(const Skeleton& skeleton)
    : m_postures(2, restOf(*skeleton.bones)), m_way(2, Vec3(0.0)), m_features(2) {
    for (Posture& posture : m_postures) {
        posture[0] = Transform{.rotation = skeleton.turnToActor()}.toLevel(posture[0]);
    }
}

Take::Take(const Clip& clip, const Skeleton& source, const Skeleton& target)
    : m_loops(clip.loops()), m_seconds(std::max(clip.seconds(), 1 / takeRate)) {
    const Retargeting retarget(source, target);
    const int intervals = static_cast<int>(std::ceil((m_seconds * takeRate) - 1e-6));
    m_interval = m_seconds / intervals;
    for (int frame = 0; frame <= intervals; ++frame) {
        m_postures.push_back(
            clip.keys->at(std::lerp(clip.firstFrame(), clip.lastFrame(), 1.0 * frame / intervals)));
    }
    m_postures = retarget(std::move(m_postures), 1 / m_interval);
    findWay(target, clip.fields.get<double>("speed") * retarget.scale());
    closeLoop();

    std::vector<std::array<Vec3, 3>> points;
    points.reserve(frames());
    for (const Posture& posture : m_postures) {
        const Posture places = placed(*target.bones, posture);
        const auto footOn = [&](int side) {
            return places[std::max(target.map(BodyPart::Foot, side), target.hips())].position;
        };
        points.push_back({footOn(0), footOn(1), places[target.hips()].position});
    }
    for (std::size_t frame = 0; frame < frames(); ++frame) {
        m_features.push_back(measure(frame, points));
    }
}

// It runs under the hips, smoothed so that their sway stays in the postures.
void Take::findWay(const Skeleton& skeleton, double addedSpeed) {
    const Quat rest = placed(*skeleton.bones, restOf(*skeleton.bones))[skeleton.hips()].rotation;
    const Vec3 right = glm::cross(directionOf(skeleton.facing), Vec3(0, 1, 0));
    Vec3 travelled(0.0);
    for (Posture& posture : m_postures) {
        const Transform hips = placed(*skeleton.bones, posture)[skeleton.hips()];
        // From the line of the hips, which stays level as the body leans.
        const Vec3 ahead = glm::cross(Vec3(0, 1, 0), hips.rotation * glm::conjugate(rest) * right);
        double facing = glm::radians(facingOf(ahead));
        if (!m_way.empty()) {
            facing = m_way.back().z + std::remainder(facing - m_way.back().z, 2 * std::numbers::pi);
            travelled += directionOf(skeleton.facing) * (addedSpeed * m_interval);
        }
        posture[0].position += travelled;
        m_way.emplace_back(onGround(hips.position + travelled), facing);
    }
    std::optional<std::vector<Vec3>> steady = steadyWay(m_way, skeleton.height() / 20);
    m_way = steady ? std::move(*steady) : smoothedWay();
    for (std::size_t frame = 0; frame < frames(); ++frame) {
        m_postures[frame][0] = frameOfWay(m_way[frame]).toOwn(m_postures[frame][0]);
    }
}

std::vector<Vec3> Take::smoothedWay() const {
    constexpr int reach = 12;
    std::vector<Vec3> smooth;
    smooth.reserve(frames());
    for (std::size_t frame = 0; frame < frames(); ++frame) {
        Vec3 sum(0.0);
        for (int step = -reach; step <= reach; ++step) {
            sum += wayAt(timeOf(frame) + (step * m_interval)) * (reach + 1.0 - std::abs(step));
        }
        smooth.push_back(sum / ((reach + 1.0) * (reach + 1.0)));
    }
    return smooth;
}

void Take::closeLoop() {
    const Posture last = m_postures.back();
    for (std::size_t bone = 0; m_loops && bone < last.size(); ++bone) {
        const Transform first = m_postures.front()[bone];
        const Vec3 turn = turnVectorOf(first.rotation * glm::conjugate(last[bone].rotation));
        for (std::size_t frame = 0; frame < frames(); ++frame) {
            const double share = timeOf(frame) / m_seconds;
            Transform& own = m_postures[frame][bone];
            own = {own.position + ((first.position - last[bone].position) * share),
                   turnFromVector(turn * share) * own.rotation};
        }
    }
}

double Take::within(double seconds) const {
    if (!std::isfinite(seconds)) {
        return 0.0;
    }
    return std::clamp(m_loops ? seconds - (std::floor(seconds / m_seconds) * m_seconds) : seconds,
                      0.0, m_seconds);
}

Vec3 Take::wayAt(double seconds) const {
    const auto inside = [this](double time) {
        const double place = time / m_interval;
        const std::size_t before = std::min(static_cast<std::size_t>(place), frames() - 2);
        return glm::mix(m_way[before], m_way[before + 1], place - static_cast<double>(before));
    };
    const double time = within(seconds);
    Vec3 way = inside(time);
    if (m_loops) {
        const auto laps = std::lround((seconds - time) / m_seconds);
        for (auto lap = std::abs(laps); lap > 0; --lap) {
            way = laps > 0 ? carried(way, m_way.front(), m_way.back())
                           : carried(way, m_way.back(), m_way.front());
        }
        return way;
    }
    // As it was going over its last part, or its first.
    const double span = std::min(0.5, m_seconds) * (seconds > time ? 1 : -1);
    return seconds == time ? way : way + ((way - inside(time - span)) * ((seconds - time) / span));
}

Transform Take::frameAt(double seconds) const {
    return frameOfWay(wayAt(seconds));
}

Posture Take::postureAt(double seconds) const {
    const double place = within(seconds) / m_interval;
    const std::size_t before = std::min(static_cast<std::size_t>(place), frames() - 2);
    Posture posture(m_postures[before].size());
    std::ranges::transform(
        m_postures[before], m_postures[before + 1], posture.begin(),
        [share = place - static_cast<double>(before)](const Transform& from, const Transform& to) {
            return blended(from, to, share);
        });
    return posture;
}

double Take::speedAt(double seconds) const {
    const double time = within(seconds);
    return glm::length(Vec2(wayAt(time + m_interval) - wayAt(time))) / m_interval;
}

PoseFeatures Take::featuresAt(double seconds) const {
    return m_features[std::lround(within(seconds) / m_interval)];
}

PoseFeatures Take::measure(std::size_t frame,
                           const std::vector<std::array<Vec3, 3>>& points) const {
    const Transform here = frameAt(timeOf(frame));
    Trajectory trajectory;
    for (std::size_t step = 0; step < 3; ++step) {
        const Transform later = here.toOwn(
            frameAt(timeOf(frame) + (static_cast<double>(step + 1) * Trajectory::interval)));
        trajectory.places[step] = onGround(later.position);
        trajectory.facings[step] = onGround(later.rotation * Vec3(1, 0, 0));
    }
    PoseFeatures features{};
    trajectory.putInto(features);
    const std::size_t before = std::min(frame, frames() - 2);
    const auto velocityOf = [&](std::size_t point) {
        const auto at = [&](std::size_t when) {
            return here.toOwn(frameOfWay(m_way[when]).toLevel(points[when][point]));
        };
        return (at(before + 1) - at(before)) / m_interval;
    };
    std::size_t next = 12;
    for (const glm::vec3 vector :
         {points[frame][0], points[frame][1], velocityOf(0), velocityOf(1), velocityOf(2)}) {
        for (int axis = 0; axis < 3; ++axis) {
            features[next++] = vector[axis];
        }
    }
    return features;
}

} // namespace sandtable
