#include "app/cli/Destination.h"
#include "app/cli/Inputs.h"
#include "import/Import.h"
#include "import/trees/TreeWriter.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Json describeOption(const ImportOption& option, Report& report) {
    const FieldDescriptor& field = option.field;
    report.line(fmt::format(
        "  --set \"{}={}\"{}", field.id, optionText(option.value),
        field.choices.empty() ? "" : fmt::format("  ({})", fmt::join(field.choices, ", "))));
    return Json::object({{"name", field.id},
                         {"value", optionText(option.value)},
                         {"help", field.help},
                         {"choices", Json::arrayOf(field.choices, std::identity())}});
}

void describe(const Imported& imported, Report& report) {
    report.value("format", imported.format);
    if (!imported.documents.empty() && imported.documents.front().kind == ObjectKind::Level) {
        report.value("level", imported.documents.front().id);
    }
    report.value("documents", Json::arrayOf(imported.documents, [&](const ObjectRef& document) {
                     return fileOf(imported.project, document);
                 }));
    report.value("summary", Json::arrayOf(imported.summary, [&](const std::string& line) {
                     report.line(line);
                     return line;
                 }));
    if (!imported.options.empty()) {
        report.line("Options:");
    }
    report.value("options", Json::arrayOf(imported.options, [&](const ImportOption& option) {
                     return describeOption(option, report);
                 }));
    std::ranges::for_each(imported.warnings, std::bind_front(&Report::problem, &report));
}

} // namespace

void exportTreeCommand(const Arguments& arguments, Report& report) {
    const auto stored = openProject(arguments, report);
    if (!stored) {
        return;
    }
    const std::vector<Choice> graphs = choicesOf(stored->project.graphs);
    const std::optional<Id> main =
        arguments.graph.empty() ? Id()
                                : choose("graph", arguments.graph, graphs, {}, arguments, report);
    if (!main) {
        return;
    }
    const TreeXml xml = writeTreeXml(stored->project, *main);
    if (report.accept(writeExport(pathFromUtf8(arguments.output), xml.text, stored->folder))) {
        report.problemsIn(stored->folder, xml.warnings);
        report.value("file", arguments.output);
        report.line("Exported " + arguments.output);
    }
}

void importCommand(const Arguments& arguments, Report& report) {
    std::optional<Destination> destination = Destination::open(arguments, report);
    if (!destination) {
        return;
    }
    ImportRequest request{pathFromUtf8(arguments.input), destination->folder(),
                          arguments.importing};
    if (!arguments.updates.empty()) {
        std::vector<Choice> earlier;
        for (const auto& [id, record] : destination->project().imports) {
            earlier.push_back({id, toUtf8(pathFromUtf8(record->source).filename())});
        }
        request.updates =
            choose("import", arguments.updates, earlier, {}, arguments, report).value_or(Id());
    }
    if (report.failed()) {
        return;
    }
    const Result<Imported> imported = importFile(destination->project(), request);
    if (report.accept(imported) &&
        (arguments.dryRun || destination->save(imported->project, report))) {
        describe(*imported, report);
        if (arguments.dryRun) {
            report.line("This was a dry run: nothing was written.");
        }
    }
}

} // namespace sandtable
