#include "bundle/Descriptors.h"
#include "project/ComponentTypes.h"
#include "project/GraphWalk.h"
#include "project/Inheritance.h"
#include "project/KeyTypes.h"
#include "project/NodeTypes.h"
#include "project/compile/Resolve.h"
#include "project/compile/Validators.h"

#include <fmt/format.h>

#include <ranges>

namespace sandtable {
namespace {

/// Checks what one object holds, against the descriptors.
class FieldChecker {
public:
    FieldChecker(const Project& project, const ObjectRef& object, Problems& problems)
        : m_project(project), m_object(object), m_problems(problems),
          m_inherited(inheritedBy(project, object)) {}

    void check() {
        if (m_object.kind == ObjectKind::Archetype) {
            checkComponentTypes(m_project.archetypes.at(m_object.id)->components);
        } else if (m_object.kind == ObjectKind::Actor) {
            const PlacedActor& actor =
                m_project.levels.at(m_object.document)->actors->at(m_object.id);
            checkComponentTypes(actor.overrides);
            checkReference({ObjectKind::Archetype, actor.archetype});
        }
        const std::vector<Section> sections = sectionsOf(m_project, m_object, Wanted::Stored);
        for (const Section& section : sections) {
            checkSection(section);
        }
        if (m_object.kind == ObjectKind::Node) {
            checkLeftovers(m_project.graphs.at(m_object.document)->nodes.at(m_object.id), sections);
        }
    }

private:
    void checkLeftovers(const GraphNode& node, const std::vector<Section>& sections) {
        for (const auto& [key, value] : node.unknown) {
            reportUnknown(key);
        }
        if (node.kept.values.size() > node.kept.values.count(descriptionAttribute)) {
            report(Severity::Warning, "node.kept",
                   fmt::format("has {} from its import, which does nothing here",
                               fmt::join(std::views::keys(node.kept.values), " and ")),
                   "Build that from nodes, and clear it in the inspector.");
        }
        const bool hasPorts = !sections.empty() && sections.back().type().id == portsSection;
        for (const auto& [name, value] : node.ports.values) {
            if (portsOf(m_project, node) != nullptr &&
                (!hasPorts || sections.back().type().field(name) == nullptr)) {
                report(
                    Severity::Warning, "node.unknown_port",
                    fmt::format("passes a value to \"{}\", which is not one of its ports", name));
            }
        }
    }

    void reportUnknown(const std::string& key) {
        report(Severity::Warning, "field.unknown",
               fmt::format("has an unknown field \"{}\", which is kept but does nothing", key));
    }

    void checkSection(const Section& section) {
        // What is inherited is reported once, for the archetype that it comes from.
        const bool inherits = m_inherited->components.contains(section.type().id);
        for (const FieldDescriptor& field : section.type().fields) {
            // The compiler checks the literals for ports, against the same types.
            const bool isPortLiteral = section.type().id == portsSection &&
                                       !std::holds_alternative<Binding>(section[field.id]);
            const bool hasNoLevel = field.id == "start_level" && isWithoutLevels(m_project);
            if (hasNoLevel ||
                (inherits && !section.own.values.contains(field.id) &&
                 !section.own.values.contains(field.usedIf.field)) ||
                isPortLiteral || !concreteField(m_project, m_object, section, field)) {
                continue;
            }
            if (const auto cause = whyInvalid(field, section[field.id])) {
                report(Severity::Error, "field.invalid",
                       fmt::format("is not set up: {} {}", field.label, *cause));
            } else if (field.type == FieldType::Reference) {
                checkReferences(field, section[field.id]);
            }
        }
        for (const auto& [key, value] : section.own.unknown) {
            reportUnknown(key);
        }
        for (const std::string& id : section.unfitting) {
            report(Severity::Warning, "field.unfitting",
                   fmt::format("has a value for \"{}\" that is not of its type, and does nothing",
                               section.type().field(id)->label),
                   "Set it again. In a file, a reference is {\"id\": …}.");
        }
    }

    void checkReferences(const FieldDescriptor& field, const Value& value) {
        for (const Id& id : idsIn(value)) {
            const ObjectRef target{referredKind(field), id, m_object.document};
            checkReference(target);
            if (isBuiltIn(target) && !field.offersBuiltIns) {
                report(Severity::Error, "reference.built_in",
                       fmt::format("cannot use the built-in {} \"{}\"", nameOf(target.kind),
                                   findName(m_project, target).value_or("")),
                       "Choose one of the project's own.");
            }
        }
    }

    void checkReference(const ObjectRef& target) {
        if (target.id.empty() || findName(m_project, target)) {
            return;
        }
        const std::string what =
            fmt::format("uses the {} \"{}\"", nameOf(target.kind), target.id.text());
        const std::string file = fileOf(m_project, target);
        if (isAsset(target.kind)) {
            report(Severity::Warning, fmt::format("{}.missing", nameOf(target.kind)),
                   fmt::format("{}, but {} is missing", what, file),
                   "Restore the file, or choose another.");
        } else if (!isDocument(target.kind)) {
            report(Severity::Error, "reference.missing", what + ", which does not exist",
                   "Choose another.");
        } else if (!m_project.isUnreadable(file)) {
            report(Severity::Error, std::string(missingDocumentCode),
                   fmt::format("{}, but {} is missing", what, file),
                   "Restore the file, or choose another.");
        }
    }

    void checkComponentTypes(const Components& components) {
        for (const auto& [id, properties] : components) {
            if (findComponentType(m_project, id) == nullptr) {
                report(Severity::Error, "component.unknown",
                       fmt::format("has a component of the unknown type \"{}\"", id));
            }
        }
    }

    void report(Severity severity, std::string code, std::string_view cause, std::string fix = {}) {
        // A test that is half written must not keep the project from playing.
        severity = isOfScenario(m_object.kind) ? Severity::Warning : severity;
        m_problems.push_back(
            problemWith(m_project, m_object, severity, std::move(code), cause, std::move(fix)));
    }

    const Project& m_project;
    const ObjectRef& m_object;
    Problems& m_problems;
    Cow<Archetype> m_inherited;
};

} // namespace

void checkFields(const Project& project, Problems& problems) {
    for (const ObjectRef& object : listAllObjects(project)) {
        if (object.kind != ObjectKind::Node) {
            FieldChecker(project, object, problems).check();
        }
        // A loose or disabled node never runs, so it may be left half done.
        if (object.kind == ObjectKind::Graph) {
            for (const NodeVisit& visit : walkRunning(project, *project.graphs.at(object.id))) {
                FieldChecker(project, {ObjectKind::Node, visit.id, object.id}, problems).check();
            }
        }
    }
}

} // namespace sandtable
