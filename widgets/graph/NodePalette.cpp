#include "widgets/graph/NodePalette.h"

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
}

void NodePalette::offer(std::vector<NodeOffer> offers) {
    // Composites come first, since a tree begins with one.
    std::ranges::sort(offers, {}, [](const NodeOffer& offer) {
        return std::tuple(offer.category != "Flow",
                          offer.category == "Decorators" || offer.category == "Branches",
                          offer.category, offer.type->kind, offer.label);
    });
    if (offers != m_offers) {
        m_offers = std::move(offers);
        list(m_search->text());
    }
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
    m_list->clear();
    QListWidgetItem* best = nullptr;
    const auto holdsIt = [&](const std::string& text) {
        return toQt(text).contains(search.trimmed(), Qt::CaseInsensitive);
    };
    const auto isNamed = [&](const NodeOffer& offer) {
        return holdsIt(offer.label + ' ' + offer.category);
    };
    // Whoever knows no node's name may know a word of its help, such as "heal".
    const bool goesByName = std::ranges::any_of(m_offers, isNamed);
    for (std::string category; const NodeOffer& offer : m_offers) {
        if (goesByName ? !isNamed(offer) : !holdsIt(offer.help)) {
            continue;
        }
        if (std::exchange(category, offer.category) != offer.category) {
            (new QListWidgetItem(toQt(category), m_list))->setFlags(Qt::NoItemFlags);
        }
        auto* item = new QListWidgetItem(iconOf(*offer.type), toQt(offer.label), m_list);
        item->setData(Qt::UserRole, toQt(offer.id));
        item->setToolTip(plainTip(toQt(offer.help)));
        const auto fit = [&](const QListWidgetItem* candidate) {
            const bool starts = candidate->text().startsWith(search.trimmed(), Qt::CaseInsensitive);
            return std::pair(starts, starts && candidate->text().size() == search.trimmed().size());
        };
        if (best == nullptr || fit(item) > fit(best)) {
            best = item;
        }
    }
    if (best == nullptr && !search.isEmpty()) {
        (new QListWidgetItem(tr("No node here matches."), m_list))->setFlags(Qt::NoItemFlags);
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
