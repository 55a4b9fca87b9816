#include "widgets/debug/ActorPanel.h"

#include "sim/debug/LiveExpression.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QInputDialog>
#include <QTreeWidget>

namespace sandtable {
namespace {

std::optional<Value> idOfActorCalled(const Frame& frame, const QString& name) {
    const auto found = std::ranges::find(frame.actors, name.toStdString(), &ActorFrame::name);
    if (found != frame.actors.end()) {
        return found->id;
    }
    return name == "nobody" ? std::optional<Value>(Id()) : std::nullopt;
}

/// As the panel shows it: "yes", "2.5", "(1, 0, 2)", an option, or an actor's name.
std::optional<Value> valueTyped(const QString& text, FieldType type, const Frame& frame) {
    if (type == FieldType::Actor) {
        return idOfActorCalled(frame, text);
    }
    if (type == FieldType::Text || type == FieldType::Choice) {
        return text.toStdString();
    }
    if (type == FieldType::Bool) {
        const qsizetype word = QStringList{"no", "yes", "false", "true"}.indexOf(text.toLower());
        return word >= 0 ? std::optional<Value>(word % 2 == 1) : std::nullopt;
    }
    std::vector<double> numbers;
    for (const QString& part : QString(text).remove('(').remove(')').split(',')) {
        bool isNumber = false;
        numbers.push_back(part.toDouble(&isNumber));
        if (!isNumber || !std::isfinite(numbers.back())) {
            return std::nullopt;
        }
    }
    if (numbers.size() != (type == FieldType::Vector ? 3U : 1U)) {
        return std::nullopt;
    }
    return type == FieldType::Vector ? Value(Vec3(numbers[0], numbers[1], numbers[2])) : numbers[0];
}

QString tipFor(const ActorReport::Line& line) {
    if (line.topic == ActorReport::Topic::Plans) {
        return ActorPanel::tr("Double-click to see its search tree.");
    }
    return line.keyType ? ActorPanel::tr("Double-click to set it.") : toQt(line.value);
}

} // namespace

ActorPanel::ActorPanel(Session& session, Player& player)
    : m_session(session), m_player(player), m_answer(new AnswerLabel(session, player)),
      m_name(plainLabel({}, "muted")), m_tree(new QTreeWidget) {
    m_answer->setAccessibleName(tr("Answer"));
    m_name->setWordWrap(true);
    m_name->setContentsMargins(10, 6, 10, 2);
    m_tree->setAccessibleName(tr("Running actor"));
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(12);
    m_tree->setColumnWidth(0, 110);
    m_tree->setMinimumHeight(30);
    for (const QString& topic :
         {tr("Doing"), tr("Scores"), tr("Plans"), tr("Senses"), tr("Path"), tr("Keys")}) {
        auto* group = new QTreeWidgetItem(m_tree, {topic});
        group->setFlags(Qt::ItemIsEnabled);
        group->setExpanded(true);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_answer);
    column->addWidget(m_name);
    column->addWidget(m_tree, 1);
    connect(&player, &Player::frameChanged, this, &ActorPanel::refresh);
    connect(m_tree, &QTreeWidget::itemActivated, this,
            [this](const QTreeWidgetItem* item) { useRow(*item); });
    refresh();
}

// Rows are reused, so that the selection and the scrolling survive sixty frames a second.
void ActorPanel::refresh() {
    const std::shared_ptr<const Frame>& frame = m_player.frame();
    const ActorReport report = frame ? frame->report.value_or(ActorReport()) : ActorReport();
    m_name->setText(report.name.empty()
                        ? tr("Play, and click an actor to see what it does and why.")
                        : toQt(report.name));
    if (!frame && !m_answer->isHidden()) {
        m_answer->setAnswer({});
    }
    std::vector<int> counts(m_tree->topLevelItemCount());
    for (std::size_t place = 0; place < report.lines.size(); ++place) {
        const ActorReport::Line& line = report.lines[place];
        const int topic = static_cast<int>(line.topic);
        QTreeWidgetItem* group = m_tree->topLevelItem(topic);
        QTreeWidgetItem* item = counts[topic] < group->childCount() ? group->child(counts[topic])
                                                                    : new QTreeWidgetItem(group);
        ++counts[topic];
        item->setText(0, toQt(line.label));
        item->setText(1, toQt(line.value));
        item->setToolTip(1, plainTip(tipFor(line)));
        item->setData(0, Qt::UserRole, static_cast<qulonglong>(place));
    }
    for (int topic = 0; topic < m_tree->topLevelItemCount(); ++topic) {
        QTreeWidgetItem* group = m_tree->topLevelItem(topic);
        while (group->childCount() > counts[topic]) {
            delete group->takeChild(counts[topic]);
        }
        group->setHidden(counts[topic] == 0);
    }
}

void ActorPanel::useRow(const QTreeWidgetItem& item) {
    const std::shared_ptr<const Frame> frame = m_player.frame();
    const std::optional<ActorReport> report = frame ? frame->report : std::nullopt;
    if (item.parent() == nullptr || !report) {
        return;
    }
    const ActorReport::Line& line = report->lines.at(item.data(0, Qt::UserRole).toULongLong());
    if (line.keyType && !line.keyType->isList) {
        askToSetKey(line, report->id);
    } else if (line.topic == ActorReport::Topic::Plans) {
        Q_EMIT plansAskedFor();
    } else if (!line.node.empty()) {
        m_session.select(ObjectRef{ObjectKind::Node, line.node, line.graph});
        Q_EMIT m_answer->revealed();
    }
}

void ActorPanel::askToSetKey(const ActorReport::Line& line, const Id& actor) {
    const ValueType type = line.keyType.value_or(ValueType());
    bool isAccepted = false;
    const QString text =
        QInputDialog::getText(
            this, tr("Set Key"),
            plainTip(tr("%1, of type %2:").arg(toQt(line.label), toQt(nameOf(type)))),
            QLineEdit::Normal, toQt(line.value), &isAccepted)
            .trimmed();
    if (!isAccepted || !m_player.frame()) {
        return;
    }
    const std::optional<Value> value = valueTyped(text, type.element, *m_player.frame());
    if (value && (type.element == FieldType::Actor || convertTo(type, *value))) {
        m_player.give(RunInput{
            .kind = RunInput::Kind::SetKey, .name = line.label, .actor = actor, .value = *value});
    } else {
        Q_EMIT m_session.reported(tr("\"%1\" is not a value of type %2, so nothing was set.")
                                      .arg(text, toQt(nameOf(type))));
    }
}

} // namespace sandtable
