#pragma once

#include "base/Files.h"

#include <QObject>
#include <QStringList>

#include <functional>

class QWidget;

namespace sandtable {

struct DroppableKind {
    QString description;  ///< For the message about any other file: "a grid (.map or .txt)".
    QStringList suffixes; ///< In lower case, without the dot.
    std::function<void(const FilePath&)> take;
    bool takesFolders = false;
    bool comesAlone = false; ///< It replaces the project, so it cannot be one of several.
};

/// Hands each file that is dropped on a window to the first kind that suits it.
class FileDrops : public QObject {
    Q_OBJECT

public:
    FileDrops(QWidget& window, std::vector<DroppableKind> kinds);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Null if there is none.
    const DroppableKind* kindOf(const QUrl& url) const;
    void takeAll(const QList<QUrl>& urls);
    void refuse(const QString& message);

    QWidget& m_window;
    std::vector<DroppableKind> m_kinds;
};

} // namespace sandtable
