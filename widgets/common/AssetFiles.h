#pragma once

#include "base/Files.h"
#include "project/Objects.h"

#include <QStringList>

class QWidget;

namespace sandtable {

struct AssetFile {
    std::string name;
    std::string bytes;
};

/// Asks for a picture or a sound to bring into the project. If it will not do, it says why.
std::optional<AssetFile> askForAsset(QWidget* parent, ObjectKind kind, const QString& title);
/// The same for a file that has been chosen.
std::optional<AssetFile> readAsset(QWidget* parent, ObjectKind kind, const FilePath& file);
/// Without their dots.
QStringList suffixesOf(ObjectKind kind);

} // namespace sandtable
