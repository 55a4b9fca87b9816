#include "widgets/shell/CommandPalette.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Session.h"
#include "widgets/shell/FuzzyMatch.h"
#include "widgets/shell/MenuCommands.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace sandtable {

std::vector<PaletteEntry> commandEntries(const QMenuBar& bar) {
    std::vector<PaletteEntry> entries;
    for (const MenuCommand& command : listMenuCommands(bar)) {
        QAction* action = command.action;
        if (action->isVisible()) {
            entries.push_back({command.name(), command.path, shortcutText(*action),
                               action->whatsThis(), action->icon(),
                               command.isReachable && action->isEnabled(),
                               [action] { action->trigger(); }});
        }
    }
    return entries;
}

std::vector<PaletteEntry> documentEntries(Session& session, const std::function<void()>& reveal) {
    std::vector<PaletteEntry> entries;
    for (const auto& [kind, place] :
         {std::pair{ObjectKind::Level, CommandPalette::tr("Open level")},
          {ObjectKind::Graph, CommandPalette::tr("Open graph")},
          {ObjectKind::Archetype, CommandPalette::tr("Open archetype")}}) {
        for (const ObjectRef& document : listObjects(session.project(), kind)) {
            entries.push_back({.name = toQt(findName(session.project(), document).value_or("")),
                               .place = place,
                               .help = toQt(fileOf(session.project(), document)),
                               .icon = iconOf(kind),
                               .run = [&session, document, reveal] {
                                   session.select(document);
                                   reveal();
                               }});
        }
    }
    return entries;
}

CommandPalette::CommandPalette(std::vector<PaletteEntry> entries, QWidget& window)
    : QFrame(&window, Qt::Popup), m_entries(std::move(entries)), m_search(new QLineEdit),
      m_list(new QTreeWidget), m_help(plainLabel({}, "muted")) {
    setObjectName("commandPalette");
    setAttribute(Qt::WA_DeleteOnClose);
    m_search->setAccessibleName(tr("Search commands"));
    m_search->setPlaceholderText(tr("Type a command, or the name of a level, graph or archetype"));
    m_search->addAction(icon("search", &Theme::muted), QLineEdit::LeadingPosition);
    m_list->setAccessibleName(tr("Matching commands"));
    m_list->setColumnCount(3);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setColumnWidth(0, 280);
    m_list->setColumnWidth(1, 130);
    m_help->setAccessibleName(tr("About the command"));
    m_help->setMinimumWidth(1);
    m_help->setIndent(6);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(m_search);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_help);

    connect(m_search, &QLineEdit::textChanged, this, &CommandPalette::listMatches);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &CommandPalette::describeCurrent);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
    listMatches();
    resize(580, 390);
    move(window.mapToGlobal(QPoint((window.width() - width()) / 2, 64)));
    m_search->setFocus();
}

void CommandPalette::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        runCurrent();
        break;
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        // Not sent, since one that the list has no use for would come back here.
        static_cast<QObject*>(m_list)->event(event);
        event->accept();
        break;
    default:
        QFrame::keyPressEvent(event);
    }
}

void CommandPalette::listMatches() {
    std::multimap<std::pair<bool, int>, const PaletteEntry*, std::greater<>> ranked;
    for (const PaletteEntry& entry : m_entries) {
        if (const auto score = fuzzyScore(m_search->text(), entry.name, entry.place)) {
            // A good match stays on top even if it is disabled, or Enter would run a stray one.
            const bool isSearching = *score > 0;
            ranked.emplace(
                std::pair(isSearching || entry.isEnabled, (*score * 2) + (entry.isEnabled ? 1 : 0)),
                &entry);
        }
    }
    m_list->clear();
    m_matches.clear();
    QPixmap blank(16, 16);
    blank.fill(Qt::transparent);
    for (const auto& [rank, entry] : ranked) {
        m_matches.push_back(entry);
        auto* item = new QTreeWidgetItem(m_list, {entry->name, entry->place, entry->keys});
        item->setIcon(0, entry->icon.isNull() ? QIcon(blank) : entry->icon);
        item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
        for (int column = entry->isEnabled ? 1 : 0; column < 3; ++column) {
            item->setForeground(column,
                                withAlpha(Theme::current().muted, entry->isEnabled ? 255 : 150));
        }
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
    describeCurrent();
}

void CommandPalette::describeCurrent() {
    const PaletteEntry* entry = current();
    if (entry == nullptr) {
        m_help->setText(tr("Nothing matches. Try fewer letters."));
    } else {
        m_help->setText(entry->isEnabled ? entry->help
                                         : tr("Not available now. %1").arg(entry->help));
    }
}

void CommandPalette::runCurrent() {
    if (const PaletteEntry* entry = current(); entry != nullptr && entry->isEnabled) {
        // Later, so that the focus is back, and a dialog that it opens does not run inside this.
        QMetaObject::invokeMethod(parent(), entry->run, Qt::QueuedConnection);
        close();
    }
}

const PaletteEntry* CommandPalette::current() const {
    const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
    return row < 0 ? nullptr : m_matches[row];
}

} // namespace sandtable
