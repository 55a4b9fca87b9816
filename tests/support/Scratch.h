#pragma once

#include "base/Files.h"

#include <QStringList>
#include <QTemporaryDir>

namespace sandtable {

/// A temporary folder.
class Scratch {
public:
    QString path(const QString& relative = ".") const { return m_folder.filePath(relative); }
    FilePath file(const QString& relative = ".") const {
        return pathFromUtf8(path(relative).toStdString());
    }

    void copySample(const QString& sample) const;
    void copyWarehouse() const;
    /// The same, with its guard's brain replaced by one small behaviour tree.
    void copyWarehouseWithPlainGuard() const;
    std::string read(const QString& relative) const;
    void write(const QString& relative, const std::string& bytes) const;
    /// Replaces the first `old`, which must be there.
    void replace(const QString& relative, const std::string& old, const std::string& text) const;
    /// Every file's bytes, by its path below the folder.
    std::map<std::string, std::string> contents() const;

private:
    QTemporaryDir m_folder;
};

QString samplePath(const QString& sample);
QStringList sampleNames();
/// A small stealth project that only tests use, so that the samples are free to change.
inline QString warehousePath() {
    return SANDTABLE_SOURCE_DIR "/tests/support/warehouse";
}

} // namespace sandtable
