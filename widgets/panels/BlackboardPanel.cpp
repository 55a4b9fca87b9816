#include "widgets/panels/BlackboardPanel.h"

#include "brain/Declarations.h"
#include "brain/expression/ExpressionCompiler.h"
#include "project/KeyTypes.h"
#include "widgets/common/QtText.h"

namespace sandtable {
namespace {

/// Short enough to read as it changes.
Value rounded(Value value) {
    if (auto* list = std::get_if<ValueList>(&value)) {
        std::ranges::transform(list->items, list->items.begin(), rounded);
    } else if (auto* number = std::get_if<double>(&value);
               number != nullptr && std::abs(*number) < 1e12) {
        *number = roundTo(*number, 100);
    } else if (auto* vector = std::get_if<Vec3>(&value)) {
        *vector = (glm::round(*vector * 10.0) / 10.0) + 0.0;
    }
    return value;
}

} // namespace

BlackboardPanel::BlackboardPanel(Session& session, const Player& player)
    : ObjectList(session, tr("Blackboard")), m_player(player) {
    setAdvice(tr("There are no keys yet. Add one with the plus button."));
    connect(&session, &Session::projectChanged, this, &BlackboardPanel::listKeys);
    connect(&session, &Session::selectionChanged, this, &BlackboardPanel::listKeys);
    connect(&player, &Player::frameChanged, this, &BlackboardPanel::showValues);
}

void BlackboardPanel::listKeys() {
    const Project& project = session().project();
    m_keys.clear();
    for (const ObjectKind kind : {ObjectKind::LocalKey, ObjectKind::Key}) {
        const auto first = std::ssize(m_keys);
        for (const ObjectRef& key : listObjects(project, kind, session().shownGraph())) {
            const Fields fields = sectionsOf(project, key).front().resolved();
            const ValueType type = typeOfEntry(project, fields).value_or(ValueType());
            QString reach =
                toQt(fields.get<std::string>(kind == ObjectKind::Key ? "scope" : "port"))
                    .replace('_', '-');
            reach = reach == "none" ? tr("local") : reach;
            m_keys.push_back(
                {key, toQt(findName(project, key).value_or("")),
                 QString("%1 · %2").arg(reach, toQt(nameOf(ValueType{type.element, type.isList}))),
                 tr("Starts as %1")
                     .arg(toQt(displayText(
                         {}, convertTo(type, fields["initial"]).value_or(fields["initial"]))))});
        }
        std::ranges::sort(m_keys.begin() + first, m_keys.end(), {}, &Row::name);
    }
    showValues();
}

void BlackboardPanel::showValues() {
    std::vector<Row> rows = m_keys;
    const Frame* frame = m_player.frame().get();
    for (Row& row : rows) {
        const bool isWatched = frame != nullptr && frame->graph == session().shownGraph();
        if (const Value* value =
                isWatched ? findIn(frame->keys, row.name.toStdString()) : nullptr) {
            row.tip = std::exchange(row.detail, toQt(displayText({}, rounded(*value))));
        }
    }
    setRows(std::move(rows));
}

} // namespace sandtable
