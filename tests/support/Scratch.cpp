#include "tests/support/Scratch.h"

#include <QDir>

namespace sandtable {

void Scratch::copySample(const QString& sample) const {
    std::filesystem::copy(pathFromUtf8(samplePath(sample).toStdString()), file(),
                          std::filesystem::copy_options::recursive);
    std::filesystem::remove_all(file("plugins")); // A developer may have built one there.
}

void Scratch::copyWarehouse() const {
    std::filesystem::copy(pathFromUtf8(warehousePath().toStdString()), file(),
                          std::filesystem::copy_options::recursive);
}

void Scratch::copyWarehouseWithPlainGuard() const {
    copyWarehouse();
    write("graphs/guard.json",
          readFile(pathFromUtf8(SANDTABLE_SOURCE_DIR "/tests/support/plain-guard.json")).value());
}

std::string Scratch::read(const QString& relative) const {
    return readFile(file(relative)).value();
}

void Scratch::write(const QString& relative, const std::string& bytes) const {
    if (const auto written = writeFile(file(relative), bytes); !written) {
        throw std::runtime_error(written.error().toString());
    }
}

void Scratch::replace(const QString& relative, const std::string& old,
                      const std::string& text) const {
    std::string bytes = read(relative);
    write(relative, bytes.replace(bytes.find(old), old.size(), text));
}

std::map<std::string, std::string> Scratch::contents() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(file())) {
        if (entry.is_regular_file()) {
            files[toUtf8(entry.path().lexically_relative(file()))] = readFile(entry.path()).value();
        }
    }
    return files;
}

QString samplePath(const QString& sample) {
    return SANDTABLE_SOURCE_DIR "/samples/" + sample;
}

QStringList sampleNames() {
    QStringList names;
    for (const QString& name : QDir(samplePath({})).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (!QDir(samplePath(name)).entryList({"*.sandtable"}).isEmpty()) {
            names << name;
        }
    }
    return names;
}

} // namespace sandtable
