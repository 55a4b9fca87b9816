#include "widgets/graph/NodePalette.h"

#include "agents/Definitions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QScreen>
#include <QVBoxLayout>

namespace sandtable {
namespace {

class NodeList final : public QListWidget {
protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& dragged) const override {
        auto* mime = new QMimeData;
        mime->setData(nodeTypeMime, dragged.front()->data(Qt::UserRole).toString().toUtf8());
        return mime;
    }
};

} // namespace

NodePalette::NodePalette(QWidget* parent)
    : QFrame(parent), m_search(new QLineEdit), m_list(new NodeList) {
    m_search->setPlaceholderText(tr("Search nodes"));
    m_search->setAccessibleName(tr("Search nodes"));
    m_search->installEventFilter(this);
    m_list->setAccessibleName(tr("Node types"));
    m_list->setIconSize({16, 16});
    m_list->setDragEnabled(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 2);
    layout->addWidget(m_search);
    layout->addWidget(m_list);
    connect(m_search, &QLineEdit::textChanged, this, &NodePalette::list);
    connect(m_search, &QLineEdit::returnPressed, this, &NodePalette::chooseCurrent);
    connect(m_list, &QListWidget::activated, this, &NodePalette::chooseCurrent);
    list({});
}

void NodePalette::popUp(const QPoint& globalPosition) {
    setObjectName("nodeSearch");
    setWindowFlags(Qt::Popup);
    setAttribute(Qt::WA_DeleteOnClose);
    m_list->setDragEnabled(false);
    connect(m_list, &QListWidget::clicked, this, &NodePalette::chooseCurrent);
    resize(220, 420);
    const QRect room = screen()->availableGeometry();
    move(std::min(globalPosition.x(), room.right() - width()),
         std::min(globalPosition.y(), room.bottom() - height()));
    show();
    m_search->setFocus();
}

void NodePalette::list(const QString& search) {
    std::vector<const NodeType*> types;
    for (const NodeType& type : standardNodes().types()) {
        if (toQt(type.descriptor.label + ' ' + type.descriptor.category)
                .contains(search.trimmed(), Qt::CaseInsensitive)) {
            types.push_back(&type);
        }
    }
    // Composites come first, since a tree begins with one, and decorators last.
    std::ranges::sort(types, {}, [](const NodeType* type) {
        const TypeDescriptor& descriptor = type->descriptor;
        return std::tuple(descriptor.category != "Flow", type->kind == NodeKind::Decorator,
                          descriptor.category, type->kind, descriptor.label);
    });
    m_list->clear();
    QListWidgetItem* best = nullptr;
    for (std::string category; const NodeType* type : types) {
        if (std::exchange(category, type->descriptor.category) != type->descriptor.category) {
            (new QListWidgetItem(toQt(category), m_list))->setFlags(Qt::NoItemFlags);
        }
        auto* item = new QListWidgetItem(iconOf(*type), toQt(type->descriptor.label), m_list);
        item->setData(Qt::UserRole, toQt(type->descriptor.id));
        item->setToolTip(plainTip(toQt(type->descriptor.help)));
        const auto startsWell = [&](const QListWidgetItem* candidate) {
            return candidate->text().startsWith(search.trimmed(), Qt::CaseInsensitive);
        };
        if (best == nullptr || (startsWell(item) && !startsWell(best))) {
            best = item;
        }
    }
    m_list->setCurrentItem(search.isEmpty() ? nullptr : best);
}

void NodePalette::chooseCurrent() {
    const QListWidgetItem* item = m_list->currentItem();
    if (item == nullptr || !isVisible()) {
        return;
    }
    const QString type = item->data(Qt::UserRole).toString();
    if (isWindow()) {
        close();
    }
    Q_EMIT chosen(type);
}

bool NodePalette::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Up || key == Qt::Key_Down) {
            return QApplication::sendEvent(m_list, event);
        }
    }
    return QFrame::eventFilter(watched, event);
}

} // namespace sandtable
