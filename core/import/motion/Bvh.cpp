#include "import/motion/Bvh.h"

#include "base/Text.h"
#include "import/motion/Characters.h"
#include "import/sources/SourcePaths.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::array<std::string_view, 6> bvhChannels{"xposition", "yposition", "zposition",
                                                      "xrotation", "yrotation", "zrotation"};

/// A file's words. Braces are words of their own, and line ends mean nothing, except to a name.
class BvhWords {
public:
    explicit BvhWords(const SourceText& source) : m_source(source), m_text(source.text()) {}

    /// Empty at the end.
    std::string_view next() {
        m_start = std::min(m_text.find_first_not_of(" \t\r\n", m_end), m_text.size());
        m_end = std::min(std::max(m_text.find_first_of(" \t\r\n{}:", m_start), m_start + 1),
                         m_text.size());
        return word();
    }
    std::string_view word() const { return m_text.substr(m_start, m_end - m_start); }
    /// The rest of the line, up to any brace.
    std::string name() {
        m_start = m_end;
        m_end = std::min(m_text.find_first_of("\r\n{", m_start), m_text.size());
        return std::string(trimmed(word()));
    }
    bool isAtEnd() const {
        return m_text.find_first_not_of(" \t\r\n\x1a", m_end) == std::string_view::npos;
    }
    bool isAtLineEnd() const {
        const std::size_t next = m_text.find_first_not_of(" \t", m_end);
        return next == std::string_view::npos || m_text[next] == '\r' || m_text[next] == '\n';
    }
    SourcePlace place() const { return m_source.placeAt(m_start); }

    [[noreturn]] void refuse(std::string_view wanted) const {
        place().refuse(
            "import.bvh",
            word().empty()
                ? fmt::format("The file ends where it should have {}.", wanted)
                : fmt::format("There should be {} here, not {}.", wanted, quotedWord(word())));
    }
    void expect(std::string_view keyword) {
        if (lowerCase(next()) != lowerCase(keyword)) {
            refuse(quotedWord(keyword));
        }
    }
    double number() {
        const std::optional<double> found = decimalIn(next());
        if (!found) {
            refuse("a number");
        }
        return *found;
    }
    /// After "Frames" or "Frame Time", with or without a colon.
    double labelled() {
        const std::size_t colon = m_text.find_first_not_of(" \t", m_end);
        m_end = colon != std::string_view::npos && m_text[colon] == ':' ? colon + 1 : m_end;
        return number();
    }
    Vec3 vector() { return {number(), number(), number()}; }

private:
    const SourceText& m_source;
    std::string_view m_text;
    std::size_t m_start = 0;
    std::size_t m_end = 0;
};

class BvhReader {
public:
    BvhReader(Draft& draft, const SourceText& source) : m_draft(draft), m_words(source) {}

    void read() {
        readHierarchy();
        SourceSpace guess{.isZUp = isZUp()};
        guess.metresPerUnit = guessUnit(heightsIn(guess).y - heightsIn(guess).x);
        m_space = guess.asked(m_draft);
        Keyframes keys = readMotion();
        const int trimStart = startsWithRestPose(keys) ? 1 : 0;
        if (trimStart > 0) {
            m_draft.warn(
                m_draft.place(), "import.rest_frame",
                "The first frame is a pose that is no part of the motion, so it is trimmed.");
        }
        const std::string title = titleOf(m_draft.file());
        const Bones bones = restingBones();
        // The takes of one actor can differ by a centimetre.
        addClip(m_draft, {}, title,
                addSkeleton(m_draft, title, bones, bones[0].rest.position.y / 75), bones,
                std::move(keys), trimStart);
    }

private:
    // A loop, since joints can nest as deep as there are joints.
    void readHierarchy() {
        m_words.expect("HIERARCHY");
        m_words.expect("ROOT");
        for (int open = beginJoint(-1); open >= 0;) {
            const std::string keyword = lowerCase(m_words.next());
            if (keyword == "offset") {
                m_bones[open].rest.position = m_words.vector();
            } else if (keyword == "channels") {
                readChannels(open);
            } else if (keyword == "joint") {
                open = beginJoint(open);
            } else if (keyword == "end") {
                m_words.name();
                m_words.expect("{");
                m_words.expect("OFFSET");
                m_bones[open].tip = m_words.vector();
                m_words.expect("}");
            } else if (keyword == "}") {
                open = m_bones[open].parent;
            } else {
                m_words.refuse("OFFSET, CHANNELS, JOINT, End Site or a closing brace");
            }
        }
    }

    int beginJoint(int parent) {
        requireRoomForJoints(m_bones.size() + 1, m_words.place());
        m_bones.push_back({m_words.name(), parent});
        m_words.expect("{");
        return static_cast<int>(m_bones.size()) - 1;
    }

    void readChannels(int bone) {
        const double count = m_words.number();
        if (count < 0 || count > 6 || count != std::floor(count)) {
            m_words.refuse("a number of channels from 0 to 6");
        }
        for (int channel = 0; channel < count; ++channel) {
            const int kind = valueNamed<int>(bvhChannels, lowerCase(m_words.next()));
            if (kind == std::ssize(bvhChannels)) {
                m_words.refuse("a channel such as Xposition or Zrotation");
            }
            m_channels.emplace_back(bone, kind);
        }
    }

    /// The lowest and the highest joint at rest, from the root and in the file's units.
    Vec2 heightsIn(const SourceSpace& space) const {
        const Posture places = placed(m_bones, restOf(m_bones));
        Vec2 heights(0.0);
        for (const Transform& joint : places) {
            const double height = space.direction(joint.position - places[0].position).y;
            heights = {std::min(heights.x, height), std::max(heights.y, height)};
        }
        return heights;
    }

    bool isZUp() const {
        const Vec2 asY = heightsIn({});
        const Vec2 asZ = heightsIn({.isZUp = true});
        return asZ.y - asZ.x > 2 * (asY.y - asY.x);
    }

    Posture inOurSpace(Posture posture) const {
        for (Transform& joint : posture) {
            joint.position *= m_space.metresPerUnit;
        }
        posture[0] = Transform{.rotation = m_space.upright()}.toLevel(posture[0]);
        return posture;
    }

    /// Standing on the floor, at the origin, wherever the file's root is.
    Bones restingBones() const {
        Bones bones = m_bones;
        const Posture rest = inOurSpace(restOf(bones));
        for (std::size_t bone = 0; bone < bones.size(); ++bone) {
            bones[bone].rest = rest[bone];
            bones[bone].tip *= m_space.metresPerUnit;
        }
        bones[0].rest.position = {0, -heightsIn(m_space).x * m_space.metresPerUnit, 0};
        tidyBones(bones, m_draft.place());
        return bones;
    }

    // A position channel takes the offset's place. Rotations compose in the order of their
    // channels.
    Posture readFrame() {
        Posture posture = restOf(m_bones);
        BvhWords start = m_words;
        for (const auto& [bone, kind] : m_channels) {
            const double value = m_words.number();
            if (kind < 3) {
                posture[bone].position[kind] = value;
            } else {
                posture[bone].rotation *=
                    glm::angleAxis(glm::radians(value), glm::dmat3(1.0)[kind - 3]);
            }
        }
        if (!m_words.isAtLineEnd()) {
            start.next();
            start.place().refuse(
                "import.bvh",
                fmt::format("This frame should have {} numbers, one for each channel.",
                            m_channels.size()));
        }
        return inOurSpace(std::move(posture));
    }

    Keyframes readMotion() {
        m_words.expect("MOTION");
        m_words.expect("Frames");
        const double declared = m_words.labelled();
        if (declared < 0 || declared != std::floor(declared)) {
            m_words.refuse("a whole number of frames");
        }
        const SourcePlace place = m_words.place();
        m_words.expect("Frame");
        m_words.expect("Time");
        const double interval = m_words.labelled();
        if (interval < 1e-4 || interval > 100) {
            m_words.refuse("a frame time from 0.0001 to 100 seconds");
        }
        // ".0083333" is 120 a second.
        Keyframes keys{roundTo(1 / interval, interval < 0.1 ? 100 : 1e6), 0};
        requireRoomForClip(declared, keys.rate, m_bones.size(), place);
        while (keys.frames < declared && !m_words.isAtEnd()) {
            m_draft.stopIfCancelled();
            keys.append(readFrame());
        }
        if (keys.frames != declared || !m_words.isAtEnd()) {
            m_draft.warn(
                place, "import.frames",
                keys.frames < declared
                    ? fmt::format("The file says that it has {} frames, but ends after {}.",
                                  declared, keys.frames)
                    : fmt::format("What follows the file's {} frames is left out.", declared));
        }
        if (keys.frames == 0) {
            keys.append(restOf(restingBones()));
        }
        return keys;
    }

    /// Some converters put a T-pose first, from which the second frame is a leap.
    static bool startsWithRestPose(const Keyframes& keys) {
        const auto change = [&](std::size_t frame) {
            double radians = 0.0;
            for (const Track& track : keys.tracks) {
                radians += glm::length(turnVectorOf(track.rotations[frame + 1] *
                                                    glm::conjugate(track.rotations[frame])));
            }
            return radians;
        };
        return keys.frames > 3 && change(0) > 1 + (8 * change(1));
    }

    Draft& m_draft;
    BvhWords m_words;
    Bones m_bones;
    std::vector<std::pair<int, int>> m_channels; ///< The bone, and the place in `bvhChannels`.
    SourceSpace m_space;
};

} // namespace

void importBvh(Draft& draft, const SourceText& source) {
    BvhReader(draft, source).read();
}

} // namespace sandtable
