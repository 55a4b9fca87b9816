#include "widgets/debug/BreakpointsPanel.h"

#include "project/KeyTypes.h"
#include "widgets/common/Advice.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>

namespace sandtable {
namespace {

ObjectRef subjectOf(const Breakpoint& breakpoint) {
    constexpr std::array kinds{ObjectKind::Node, ObjectKind::Event, ObjectKind::Key};
    return {kinds[static_cast<std::size_t>(breakpoint.on)], breakpoint.subject, breakpoint.graph};
}

} // namespace

std::optional<Breakpoint> breakpointOn(const ObjectRef& object) {
    for (const auto on : {Breakpoint::On::Node, Breakpoint::On::Event, Breakpoint::On::Key}) {
        if (Breakpoint breakpoint{on, object.document, object.id};
            subjectOf(breakpoint) == object) {
            return breakpoint;
        }
    }
    return std::nullopt;
}

BreakpointsPanel::BreakpointsPanel(Session& session, Player& player)
    : m_session(session), m_player(player) {
    setAccessibleName(tr("Breakpoints"));
    setHeaderLabels({tr("Stops when"), tr("Only if"), tr("For")});
    setRootIsDecorated(false);
    setMinimumHeight(30);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    connect(&player, &Player::breakpointsChanged, this, &BreakpointsPanel::refresh);
    connect(&session, &Session::projectChanged, this, &BreakpointsPanel::refresh);
    connect(this, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        change(indexFromItem(item).row(),
               [&](Breakpoint& one) { one.isEnabled = item->checkState(0) == Qt::Checked; });
    });
    connect(this, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        m_session.select(subjectOf(m_player.breakpoints().at(indexFromItem(item).row())));
    });
}

void BreakpointsPanel::toggleOnSelection() {
    const ObjectRef selected = m_session.selection().value_or(ObjectRef());
    std::vector<Breakpoint> all = m_player.breakpoints();
    const bool hadOne =
        std::erase_if(all, [&](const Breakpoint& one) { return subjectOf(one) == selected; }) > 0;
    if (const std::optional<Breakpoint> added = breakpointOn(selected); added && !hadOne) {
        all.push_back(*added);
    }
    m_player.setBreakpoints(std::move(all));
}

void BreakpointsPanel::change(std::size_t place, const std::function<void(Breakpoint&)>& edit) {
    std::vector<Breakpoint> all = m_player.breakpoints();
    if (place < all.size()) {
        edit(all[place]);
        m_isChanging = true;
        m_player.setBreakpoints(std::move(all));
        m_isChanging = false;
    }
}

void BreakpointsPanel::refresh() {
    if (m_isChanging) {
        return;
    }
    const QSignalBlocker quiet(this);
    clear();
    const QStringList patterns{tr("\"%1\" starts"), tr("\"%1\" happens"), tr("%1 changes")};
    for (const Breakpoint& breakpoint : m_player.breakpoints()) {
        const std::size_t place = topLevelItemCount();
        const std::optional<std::string> name =
            findName(m_session.project(), subjectOf(breakpoint));
        auto* item = new QTreeWidgetItem(
            this, {name ? patterns[static_cast<int>(breakpoint.on)].arg(toQt(*name))
                        : tr("What it was on is gone")});
        item->setIcon(0, iconOf(subjectOf(breakpoint).kind));
        item->setCheckState(0, breakpoint.isEnabled ? Qt::Checked : Qt::Unchecked);
        setItemWidget(item, 1, conditionEditor(place));
        setItemWidget(item, 2, actorChooser(place));
    }
}

QWidget* BreakpointsPanel::conditionEditor(std::size_t place) {
    auto* editor = new QLineEdit(toQt(m_player.breakpoints()[place].condition));
    editor->setAccessibleName(tr("Breakpoint condition"));
    editor->setPlaceholderText(tr("Always"));
    QAction* fault = editor->addAction(iconOf(Severity::Error), QLineEdit::TrailingPosition);
    const auto check = [this, editor, fault] {
        const std::string text = editor->text().trimmed().toStdString();
        const auto why = text.empty() ? std::nullopt
                                      : whyInvalidExpression(keysInView(m_session.project(), {}),
                                                             {.type = FieldType::Bool}, text);
        fault->setVisible(why.has_value());
        fault->setToolTip(plainTip(tr("It never holds: %1.").arg(toQt(why.value_or("")))));
    };
    check();
    connect(editor, &QLineEdit::textEdited, this, [this, editor, place, check] {
        check();
        change(place,
               [&](Breakpoint& one) { one.condition = editor->text().trimmed().toStdString(); });
    });
    return editor;
}

QWidget* BreakpointsPanel::actorChooser(std::size_t place) {
    auto* chooser = new QComboBox;
    chooser->setAccessibleName(tr("Breakpoint actor"));
    std::set<std::pair<QString, QString>> actors; // Two may share a name.
    for (const ObjectRef& actor :
         listObjects(m_session.project(), ObjectKind::Actor, m_session.shownLevel())) {
        actors.emplace(toQt(findName(m_session.project(), actor).value_or("")),
                       toQt(actor.id.text()));
    }
    if (const auto report = m_player.frame() ? m_player.frame()->report : std::nullopt) {
        actors.emplace(toQt(report->name), toQt(report->id.text()));
    }
    chooser->addItem(tr("All actors"), QString());
    for (const auto& [name, id] : actors) {
        chooser->addItem(name, id);
    }
    const QString chosen = toQt(m_player.breakpoints()[place].actor.text());
    if (!chosen.isEmpty() && chooser->findData(chosen) < 0) {
        chooser->addItem(chosen, chosen);
    }
    chooser->setCurrentIndex(std::max(chooser->findData(chosen), 0));
    connect(chooser, &QComboBox::currentIndexChanged, this, [this, chooser, place] {
        change(place, [&](Breakpoint& one) { one.actor = toId(chooser->currentData()); });
    });
    return chooser;
}

void BreakpointsPanel::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Delete || !currentIndex().isValid()) {
        QTreeWidget::keyPressEvent(event);
        return;
    }
    std::vector<Breakpoint> all = m_player.breakpoints();
    all.erase(all.begin() + currentIndex().row());
    m_player.setBreakpoints(std::move(all));
}

void BreakpointsPanel::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() == 0) {
        paintAdvice(
            *this,
            tr("Select a node, a state, an event or a key, and choose Run > Toggle Breakpoint."));
    }
}

} // namespace sandtable
