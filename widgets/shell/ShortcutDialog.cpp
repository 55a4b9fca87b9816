#include "widgets/shell/ShortcutDialog.h"

#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/shell/KeyField.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMessageBox>
#include <QPushButton>
#include <QStyle>
#include <QTreeWidget>

namespace sandtable {
namespace {

QString textOfKeys(const Shortcuts::Keys& keys) {
    QStringList texts;
    for (const QKeySequence& key : keys) {
        texts << key.toString(QKeySequence::NativeText);
    }
    return texts.join(ShortcutDialog::tr(" or "));
}

} // namespace

ShortcutDialog::ShortcutDialog(Shortcuts& shortcuts, QWidget* parent)
    : QDialog(parent), m_shortcuts(shortcuts), m_search(new QLineEdit), m_list(new QTreeWidget),
      m_keys(new KeyField), m_message(plainLabel()),
      m_reassign(addButton(tr("Reassign"), tr("Take the keys from the command that has them."),
                           [this] {
                               m_keys->setFocus();
                               m_shortcuts.assign(*chosen(), m_proposed);
                           })),
      m_remove(addButton(tr("Remove"), tr("Leave this command without a shortcut."),
                         [this] { propose({}); })),
      m_reset(addButton(tr("Reset"), tr("Give this command its default shortcut."),
                        [this] { propose(m_shortcuts.defaultsOf(*chosen())); })) {
    setWindowTitle(tr("Keyboard Shortcuts"));
    resize(620, 540);
    m_search->setAccessibleName(tr("Search shortcuts"));
    m_search->setPlaceholderText(tr("Search by command, menu or key"));
    m_search->setToolTip(m_search->placeholderText());
    m_search->addAction(icon("search", &Theme::muted), QLineEdit::LeadingPosition);
    m_keys->setAccessibleName(tr("New shortcut"));
    m_keys->setPlaceholderText(tr("Click here, then press the new keys"));
    m_keys->setToolTip(m_keys->placeholderText());
    m_message->setAccessibleName(tr("Shortcut message"));
    m_message->setWordWrap(true);
    m_message->setMinimumHeight(34);
    addList();

    auto* change = new QHBoxLayout;
    change->addWidget(m_keys, 1);
    for (QPushButton* button : {m_reassign, m_remove, m_reset}) {
        change->addWidget(button);
    }
    auto* closing = new QHBoxLayout;
    closing->addWidget(addButton(tr("Reset All"), tr("Give every command its default shortcut."),
                                 [this] { confirmResetAll(); }));
    closing->addStretch();
    closing->addWidget(addButton(tr("Close"), tr("The changes are kept."), [this] { accept(); }));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_search);
    layout->addWidget(m_list, 1);
    layout->addLayout(change);
    layout->addWidget(m_message);
    layout->addLayout(closing);

    connect(m_search, &QLineEdit::textChanged, this, &ShortcutDialog::filter);
    connect(m_search, &QLineEdit::returnPressed, m_keys, qOverload<>(&QWidget::setFocus));
    connect(m_list, &QTreeWidget::itemActivated, m_keys, qOverload<>(&QWidget::setFocus));
    connect(m_list, &QTreeWidget::currentItemChanged, this, &ShortcutDialog::refresh);
    connect(m_keys, &KeyField::pressed, this, [this](const QKeySequence& key) { propose({key}); });
    connect(&shortcuts, &Shortcuts::changed, this, &ShortcutDialog::refresh);
    refresh();
    m_search->setFocus();
}

void ShortcutDialog::addList() {
    m_list->setObjectName("framedList");
    m_list->setAccessibleName(tr("Commands"));
    m_list->setHeaderLabels({tr("Command"), tr("Menu"), tr("Shortcut")});
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->header()->setSectionsMovable(false);
    m_list->setColumnWidth(0, 250);
    m_list->setColumnWidth(1, 140);
    for (const MenuCommand& command : m_shortcuts.commands()) {
        auto* item = new QTreeWidgetItem(m_list, {command.name(), command.path});
        item->setForeground(1, Theme::current().muted);
    }
}

QPushButton* ShortcutDialog::addButton(const QString& text, const QString& help,
                                       const std::function<void()>& run) {
    auto* button = new QPushButton(text);
    button->setAccessibleName(text);
    button->setToolTip(help);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, run);
    return button;
}

void ShortcutDialog::filter() {
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    QTreeWidgetItem* first = nullptr;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const QString text = QStringList{item->text(0), item->text(1), item->text(2)}.join(' ');
        item->setHidden(!std::ranges::all_of(
            words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); }));
        if (first == nullptr && !item->isHidden()) {
            first = item;
        }
    }
    m_list->setCurrentItem(first);
    if (first == nullptr) {
        say(tr("No command matches. Try fewer words."));
    }
}

void ShortcutDialog::refresh() {
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        const QAction& action = *m_shortcuts.commands()[row].action;
        const bool isChanged = action.shortcuts() != m_shortcuts.defaultsOf(action);
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        QFont lettering = font();
        lettering.setBold(isChanged);
        item->setFont(0, lettering);
        item->setFont(2, lettering);
        item->setText(2, textOfKeys(action.shortcuts()));
        item->setToolTip(0, action.toolTip());
    }
    const QAction* action = chosen();
    m_keys->clear();
    m_keys->setEnabled(action != nullptr);
    m_reassign->hide();
    m_remove->setEnabled(action != nullptr && !action->shortcuts().isEmpty());
    m_reset->setEnabled(action != nullptr &&
                        action->shortcuts() != m_shortcuts.defaultsOf(*action));
    say(action != nullptr ? action->whatsThis() : tr("Choose a command to change its shortcut."));
}

QAction* ShortcutDialog::chosen() const {
    const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
    return row < 0 ? nullptr : m_shortcuts.commands()[row].action;
}

void ShortcutDialog::propose(const Shortcuts::Keys& keys) {
    QAction* action = chosen();
    if (action == nullptr) {
        return;
    }
    QStringList holders;
    for (const MenuCommand& other : m_shortcuts.conflictsWith(*action, keys)) {
        holders << other.fullName();
    }
    const QString menu = keys.isEmpty() ? QString() : m_shortcuts.menuOpenedBy(keys.front());
    if (holders.isEmpty() && menu.isEmpty()) {
        m_shortcuts.assign(*action, keys);
        return;
    }
    m_proposed = keys;
    m_keys->setText(textOfKeys(keys));
    m_reassign->setVisible(menu.isEmpty());
    say(menu.isEmpty() ? tr("%1 already runs %2. Choose Reassign to take it, or press other keys.")
                             .arg(textOfKeys(keys), holders.join(tr(" and ")))
                       : tr("%1 opens the %2 menu. Press other keys.").arg(textOfKeys(keys), menu),
        true);
}

void ShortcutDialog::confirmResetAll() {
    if (QMessageBox::question(
            this, tr("Reset All Shortcuts"), tr("Give every command its default shortcut again?"),
            QMessageBox::Reset | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Reset) {
        m_shortcuts.resetAll();
    }
}

void ShortcutDialog::say(const QString& message, bool isWarning) {
    m_message->setText(message);
    m_message->setObjectName(isWarning ? "warning" : "muted");
    m_message->style()->polish(m_message);
}

} // namespace sandtable
