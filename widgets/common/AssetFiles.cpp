#include "widgets/common/AssetFiles.h"

#include "widgets/common/Dialogs.h"
#include "widgets/common/QtText.h"

#include <QBuffer>
#include <QFileDialog>
#include <QImageReader>

namespace sandtable {
namespace {

struct AssetWords {
    Q_DECLARE_TR_FUNCTIONS(AssetFiles)
};

/// Empty if it will do. A sound is decoded only when it is played.
QString whyUnfit(ObjectKind kind, const FilePath& file, const std::string& bytes) {
    QBuffer buffer;
    buffer.setData(QByteArray::fromStdString(bytes));
    if (QImageReader reader(&buffer); kind == ObjectKind::Picture && reader.read().isNull()) {
        return AssetWords::tr("It cannot be read as a picture: %1.").arg(reader.errorString());
    }
    return kindOfAsset(toUtf8(file.filename())) == kind
               ? QString()
               : AssetWords::tr("Its name should end in one of %1.")
                     .arg(suffixesOf(kind).join(", "));
}

} // namespace

QStringList suffixesOf(ObjectKind kind) {
    QStringList suffixes;
    std::ranges::transform(extensionsOf(kind), std::back_inserter(suffixes), toQt);
    return suffixes;
}

std::optional<AssetFile> askForAsset(QWidget* parent, ObjectKind kind, const QString& title) {
    const QString filter = kind == ObjectKind::Picture ? AssetWords::tr("Pictures (%1)")
                                                       : AssetWords::tr("Sounds (%1)");
    const QString file = QFileDialog::getOpenFileName(
        parent, title, {}, filter.arg("*." + suffixesOf(kind).join(" *.")));
    return file.isEmpty() ? std::nullopt : readAsset(parent, kind, toPath(file));
}

std::optional<AssetFile> readAsset(QWidget* parent, ObjectKind kind, const FilePath& file) {
    Result<std::string> bytes = readFile(file);
    const QString cause = bytes ? whyUnfit(kind, file, *bytes) : toQt(bytes.error().message);
    if (cause.isEmpty()) {
        return AssetFile{toUtf8(file.filename()), std::move(*bytes)};
    }
    showPlainMessage(parent, QMessageBox::Critical,
                     kind == ObjectKind::Picture ? AssetWords::tr("Cannot Add the Picture")
                                                 : AssetWords::tr("Cannot Add the Sound"),
                     toQt(toUtf8(file)) + "\n\n" + cause);
    return std::nullopt;
}

} // namespace sandtable
