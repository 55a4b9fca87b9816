#include "project/files/DocumentJson.h"

namespace sandtable {

ImportRecord readImportRecord(const Json& json) {
    for (const char* key : {"options", "ids"}) {
        for (const auto& [name, text] : json.membersAt(key)) {
            text.asString();
        }
    }
    return {json.at("source").asString(), json.membersAt("options"), json.membersAt("ids"),
            json.membersAt("files"),
            json.membersExcept({"format", "source", "options", "ids", "files"})};
}

void writeDocument(const ImportRecord& record, Json& file) {
    file.add("source", record.source);
    file.addUnlessEmpty("options", record.options);
    file.addAll(record.unknown);
    file.addUnlessEmpty("ids", record.ids);
    file.addUnlessEmpty("files", record.files);
}

} // namespace sandtable
