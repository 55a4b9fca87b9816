#include "project/Objects.h"
#include "project/files/DocumentJson.h"
#include "project/files/PropertiesJson.h"
#include "project/scenarios/Descriptors.h"

namespace sandtable {

Scenario readScenario(const Json& json, const Id& id) {
    Scenario scenario{
        json.stringAt("name", id.text()),
        readProperties(json, &scenarioDescriptor(),
                       {"format", "name", "assertions", "measures", "sweeps", "inputs"})};
    for (const ScenarioTableKind& part : scenarioTableKinds()) {
        scenario.*part.table = readTable(json, part.jsonKey, part.descriptor());
    }
    if (const Json* inputs = json.find("inputs")) {
        scenario.inputs = readInputs(*inputs);
        if (std::ranges::count(scenario.inputs, RunInput::Kind::Edit, &RunInput::kind) > 0) {
            inputs->fail("has an edit, which only a recording can hold");
        }
    }
    return scenario;
}

void writeDocument(const Scenario& scenario, Json& file) {
    file.add("name", scenario.name);
    file.addAll(writeProperties({scenario.properties.values}, &scenarioDescriptor()));
    for (const ScenarioTableKind& part : scenarioTableKinds()) {
        file.addUnlessEmpty(std::string(part.jsonKey),
                            writeTable(scenario.*part.table, part.descriptor()));
    }
    file.addUnlessEmpty("inputs", writeInputs(scenario.inputs));
    file.addAll(scenario.properties.unknown);
}

} // namespace sandtable
