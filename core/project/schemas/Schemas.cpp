#include "project/schemas/Schemas.h"

#include "base/JsonText.h"
#include "project/schemas/SchemaWords.h"

namespace sandtable {

std::map<std::string, std::string> schemaFiles() {
    std::map<std::string, std::string> files{
        {"bundle.schema.json", toText(schema::bundleSchema())}};
    for (const auto& [kind, json] : schema::projectSchemas()) {
        files[kind + ".schema.json"] = toText(json);
    }
    return files;
}

} // namespace sandtable
