#include "import/actors/ActorParts.h"

#include "base/Transform.h"
#include "bundle/Descriptors.h"
#include "import/sources/ColourText.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Vec3 inTenthsOfMillimetres(const Vec3& metres) {
    return {roundTo(metres.x, 1e4), roundTo(metres.y, 1e4), roundTo(metres.z, 1e4)};
}

class ActorTranslator {
public:
    ActorTranslator(Draft& draft, ActorTexts actor, const SourceSpace& space,
                    const PhysicsXml& physics)
        : m_draft(draft), m_actor(std::move(actor)), m_space(space), m_physics(physics) {}

    ActorParts translate() {
        Values body = bodyValues();
        const Values appearance = appearanceValues(body);
        const auto heightOf = [](const Values& values) {
            return values.contains("size") ? std::get<Vec3>(values.at("size")).y : 0.0;
        };
        if (!body.empty()) {
            // The two share their middle there, and their feet here.
            body["offset"] = Vec3(0, roundTo((heightOf(appearance) - heightOf(body)) / 2, 1e4), 0);
        }
        put("body", body);
        put("appearance", appearance);
        put("audio", audioValues());
        if (!m_actor.type.empty()) {
            put("tags", {{"tags", ValueList{{m_draft.use(ObjectKind::Tag, m_actor.type)}}}});
        }
        place(heightOf(appearance));
        for (const auto& [component, texts] : m_actor.components) {
            if (!texts.empty() || !m_known.contains(component)) {
                keepAsData(m_draft, component, texts, m_parts.components);
                m_draft.warn(m_actor.place, "import.component",
                             fmt::format("{} {} is kept as data, and does nothing here.",
                                         m_known.contains(component) ? "Part of the" : "The",
                                         component));
            }
        }
        return std::move(m_parts);
    }

private:
    /// Makes it the one that values are taken from.
    bool open(const std::string& component) {
        m_texts = findIn(m_actor.components, component);
        m_known.insert(component);
        return m_texts != nullptr;
    }

    std::string take(const std::string& path) {
        auto taken = m_texts->extract(path);
        return taken.empty() ? "" : taken.mapped();
    }

    double takeNumber(const std::string& path, double fallback) {
        const std::string text = take(path);
        const std::optional<double> number = text.empty() ? fallback : decimalIn(text);
        if (!number) {
            m_actor.place.refuse("import.number",
                                 fmt::format("The actor's {} should be a number, but is {}.", path,
                                             quotedWord(text)));
        }
        return *number;
    }

    Vec3 takeVector(const std::string& path, double fallback) {
        return {takeNumber(path + ".x", fallback), takeNumber(path + ".y", fallback),
                takeNumber(path + ".z", fallback)};
    }

    /// A sheet is as thin as it can be here.
    Vec3 sizeFrom(const Vec3& own) const {
        return glm::max(inTenthsOfMillimetres(m_space.size(own)), 0.02);
    }

    void put(const char* type, const Values& values) {
        if (!values.empty()) {
            m_parts.components[type] = m_draft.fit(*findComponentType(type), values, m_actor.place);
        }
    }

    Values bodyValues() {
        const std::map<std::string, const char*> shapes{
            {"Box", "box"}, {"Sphere", "sphere"}, {"Controller", "capsule"}};
        const std::string* shape = open("PhysicsComponent") ? findIn(*m_texts, "Shape") : nullptr;
        if (shape == nullptr || !shapes.contains(*shape)) {
            return {};
        }
        const std::string kind = shapes.at(take("Shape"));
        // The scale is a box's half sides, a sphere's radius, and a controller's whole size.
        const Vec3 scale = takeVector("RigidBodyTransform.Scale", 1);
        const Vec3 whole =
            kind == "sphere" ? Vec3(2 * scale.x) : scale * (kind == "box" ? 2.0 : 1.0);
        Values values{{"shape", kind},
                      {"size", sizeFrom(whole)},
                      {"motion", kind == "capsule" ? "character" : "dynamic"}};
        const std::string density = take("Density");
        const bool isImmovable =
            density.empty() || density == "Infinite" ||
            (m_physics.densities.contains(density) && m_physics.densities.at(density) == 0);
        if (isImmovable && kind != "capsule") {
            values["motion"] = "static";
        } else if (!isImmovable) {
            const double* known = findIn(m_physics.densities, density);
            values["density"] =
                entryNamed(ObjectKind::Density, density,
                           known != nullptr ? Values{{"density", *known}} : Values());
        }
        if (const std::string material = take("PhysicsMaterial"); !material.empty()) {
            const Values* known = findIn(m_physics.materials, material);
            values["material"] = entryNamed(ObjectKind::PhysicsMaterial, material,
                                            known != nullptr ? *known : Values());
        }
        return values;
    }

    Id entryNamed(ObjectKind kind, const std::string& name, const Values& values) {
        Id id = m_draft.use(kind, name, values);
        if (values.empty() &&
            ((*m_draft.made().settings).*findTableKind(kind)->table).contains(id)) {
            m_draft.warn(
                m_actor.place, "import.physics",
                fmt::format("The {} \"{}\" is in no physics.xml nearby, so it has default values.",
                            nameOf(kind), name),
                "Import the physics.xml that has it.");
        }
        return id;
    }

    /// A cube's size and a grid's extent are from its middle, like a body's scale.
    Values appearanceValues(const Values& body) {
        if (open("CubeRenderComponent")) {
            return {{"shape", "box"}, {"size", sizeFrom(Vec3(2 * takeNumber("Cube.size", 1)))}};
        }
        if (open("SphereRenderComponent")) {
            return {{"shape", "sphere"},
                    {"size", sizeFrom(Vec3(2 * takeNumber("Sphere.radius", 1)))}};
        }
        if (open("SkyRenderComponent")) {
            return {{"shape", "sky"}};
        }
        if (open("LightRenderComponent")) {
            return {
                {"shape", "point_light"}, {"height", 0.0}, {"colour", takeColour("Light.Diffuse")}};
        }
        if (open("ParticleEffectRenderComponent")) {
            return particleValues();
        }
        if (body.empty()) {
            return {};
        }
        return {
            {"shape", body.at("shape") == Value("capsule") ? Value("character") : body.at("shape")},
            {"size", body.at("size")}};
    }

    std::string takeColour(const std::string& path) {
        return colourTextOf(
            {takeNumber(path + ".r", 1), takeNumber(path + ".g", 1), takeNumber(path + ".b", 1)});
    }

    /// Its times are in milliseconds.
    Values particleValues() {
        const auto mean = [this](const std::string& least, const std::string& most,
                                 double fallback) {
            return (takeNumber(least, fallback) + takeNumber(most, fallback)) / 2;
        };
        const double size = mean("SizeMinimum.x", "SizeMaximum.x", 1);
        return {{"shape", "particles"},
                {"colour", takeColour("ColorMaximum")},
                {"end_colour", takeColour("ColorMinimum")},
                {"rate", mean("EmitRate.min", "EmitRate.max", 30)},
                {"lifetime", mean("LifeTime.min", "LifeTime.max", 1500) / 1000},
                {"particle_size", sizeFrom(Vec3(size)).x}};
    }

    Values audioValues() {
        if (!open("AudioComponent")) {
            return {};
        }
        std::string sound = take("Sound");
        std::ranges::replace(sound, '\\', '/');
        const std::string looping = take("Looping");
        constexpr double usualPercent = 80;
        return {{"sound", Id(sound)},
                {"plays", looping == "1" || looping == "true" ? "in_a_loop" : "at_start"},
                {"volume", takeNumber("Volume", usualPercent) / 100}};
    }

    void place(double height) {
        if (!open("TransformComponent")) {
            return;
        }
        // Despite its name, x is the roll and z the yaw, about those axes.
        const Vec3 angles = glm::radians(takeVector("YawPitchRoll", 0));
        const auto about = [&](const Vec3& axis, double angle) {
            return glm::angleAxis(angle, m_space.direction(axis));
        };
        const Quat turn =
            about({0, 0, 1}, angles.z) * about({0, 1, 0}, angles.y) * about({1, 0, 0}, angles.x);
        const Vec3 forward = turn * Vec3(1, 0, 0);
        const double facing = glm::length(onGround(forward)) > 1e-9 ? facingOf(forward) : 0.0;
        const double pitch = std::asin(std::clamp(forward.y, -1.0, 1.0));
        const Quat roll = glm::conjugate(turnTowards(directionOf(facing)) *
                                         glm::angleAxis(pitch, Vec3(0, 0, 1))) *
                          turn;
        m_parts.placement = {
            {"position", inTenthsOfMillimetres(m_space.point(takeVector("Position", 0)) -
                                               (turn * Vec3(0, height / 2, 0)))},
            {"facing", roundTo(facing, 1000)},
            {"pitch", roundTo(glm::degrees(pitch), 1000)},
            {"roll",
             roundTo(std::remainder(glm::degrees(2 * std::atan2(roll.x, roll.w)), 360.0), 1000)}};
        std::erase_if(*m_texts, [](const auto& entry) {
            return entry.first.starts_with("Scale.") && decimalIn(entry.second) == 1.0;
        });
    }

    Draft& m_draft;
    ActorTexts m_actor;
    const SourceSpace& m_space;
    const PhysicsXml& m_physics;
    ComponentTexts* m_texts = nullptr;
    std::set<std::string> m_known;
    ActorParts m_parts;
};

} // namespace

ActorParts translateActor(Draft& draft, ActorTexts actor, const SourceSpace& space,
                          const PhysicsXml& physics) {
    return ActorTranslator(draft, std::move(actor), space, physics).translate();
}

} // namespace sandtable
