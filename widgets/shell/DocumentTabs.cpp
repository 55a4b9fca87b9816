#include "widgets/shell/DocumentTabs.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QToolButton>

namespace sandtable {
namespace {

struct TabState {
    ObjectRef document;
    QString name;
    bool isVisible = false;
};

} // namespace

DocumentTabs::DocumentTabs() {
    setObjectName("documentTabs");
    setAccessibleName(tr("Open documents"));
    setMovable(true);
    setExpanding(false);
    setDrawBase(false);
    setElideMode(Qt::ElideNone);
    setFocusPolicy(Qt::NoFocus);
    // Tabs added before it is shown leave its layout with the height of an empty bar, which is 0.
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    connect(this, &QTabBar::currentChanged, this, [this](int index) {
        if (!m_isFollowing && index >= 0) {
            Q_EMIT chosen(documentAt(index));
        }
    });
}

std::vector<ObjectRef> DocumentTabs::documents() const {
    std::vector<ObjectRef> open;
    open.reserve(count());
    for (int index = 0; index < count(); ++index) {
        open.push_back(documentAt(index));
    }
    return open;
}

void DocumentTabs::add(const ObjectRef& document) {
    if (document.id.empty() || indexOf(document) >= 0) {
        return;
    }
    const QScopedValueRollback following(m_isFollowing, true);
    const int index = addTab({});
    setTabData(index, QVariant::fromValue(TabState{document}));
    auto* close = new QToolButton;
    close->setObjectName("smallButton");
    close->setIcon(icon("close", &Theme::muted));
    close->setIconSize({14, 14});
    close->setToolTip(tr("Close the tab. The document stays in the project."));
    close->setFocusPolicy(Qt::NoFocus);
    connect(close, &QToolButton::clicked, this, [this, document] { Q_EMIT closeWanted(document); });
    setTabButton(index, RightSide, close);
}

void DocumentTabs::remove(const ObjectRef& document) {
    const QScopedValueRollback following(m_isFollowing, true);
    removeTab(indexOf(document));
    scrollBack();
}

void DocumentTabs::display(const Project& project, const std::vector<ObjectRef>& visible,
                           const ObjectRef& current) {
    const QScopedValueRollback following(m_isFollowing, true);
    for (int index = count() - 1; index >= 0; --index) {
        const auto before = tabData(index).value<TabState>();
        const auto name = findName(project, before.document);
        if (!name) {
            removeTab(index);
            continue;
        }
        const TabState state{before.document, toQt(*name),
                             std::ranges::count(visible, before.document) > 0};
        // This runs at every step of a drag, and a tab is laid out again whenever it is set.
        if (state.name == before.name && state.isVisible == before.isVisible) {
            continue;
        }
        setTabData(index, QVariant::fromValue(state));
        setTabText(index,
                   withPlainAmpersands(fontMetrics().elidedText(state.name, Qt::ElideRight, 160)));
        setTabIcon(index, icon(state.document.kind == ObjectKind::Level ? "level" : "graph",
                               state.isVisible ? &Theme::accent : &Theme::muted));
        setTabToolTip(index, plainTip(state.name + '\n' + toQt(fileOf(project, state.document))));
        tabButton(index, RightSide)->setAccessibleName(tr("Close the tab %1").arg(state.name));
    }
    setCurrentIndex(indexOf(current));
}

void DocumentTabs::mouseReleaseEvent(QMouseEvent* event) {
    const int index = tabAt(event->position().toPoint());
    if (event->button() == Qt::MiddleButton && index >= 0) {
        Q_EMIT closeWanted(documentAt(index));
    } else {
        QTabBar::mouseReleaseEvent(event);
    }
}

void DocumentTabs::resizeEvent(QResizeEvent* event) {
    QTabBar::resizeEvent(event);
    scrollBack();
}

// A bar that has scrolled while it was narrow stays scrolled when it has room, with no arrows.
void DocumentTabs::scrollBack() {
    const QScopedValueRollback following(m_isFollowing, true);
    const int current = currentIndex();
    setCurrentIndex(0);
    setCurrentIndex(current);
}

ObjectRef DocumentTabs::documentAt(int index) const {
    return tabData(index).value<TabState>().document;
}

int DocumentTabs::indexOf(const ObjectRef& document) const {
    for (int index = 0; index < count(); ++index) {
        if (documentAt(index) == document) {
            return index;
        }
    }
    return -1;
}

} // namespace sandtable
