#pragma once

#include "project/NodeTypes.h"

#include <QFrame>

class QLineEdit;
class QListWidget;

namespace sandtable {

/// Drags from the palette carry a node type's id under this MIME type.
inline constexpr const char* nodeTypeMime = "application/x-sandtable-node-type";

/// The node types by category, with a search box. It serves as a panel and as the canvas's pop-up.
class NodePalette : public QFrame {
    Q_OBJECT

public:
    explicit NodePalette(QWidget* parent = nullptr);

    void offer(std::vector<NodeOffer> offers);
    /// Opens as a pop-up, which closes and deletes itself once it is used or dismissed.
    void popUp(const QPoint& globalPosition);

Q_SIGNALS:
    void chosen(const QString& type);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void list(const QString& search);
    void chooseCurrent();

    std::vector<NodeOffer> m_offers;
    QLineEdit* m_search;
    QListWidget* m_list;
};

} // namespace sandtable
