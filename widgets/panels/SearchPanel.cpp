#include "widgets/panels/SearchPanel.h"

#include "project/Uses.h"
#include "widgets/common/QtText.h"

#include <QLineEdit>
#include <QVBoxLayout>

namespace sandtable {

SearchPanel::SearchPanel(Session& session)
    : m_session(session), m_text(new QLineEdit),
      m_results(new ObjectList(session, tr("Search results"))) {
    m_text->setAccessibleName(tr("Search the project"));
    m_text->setClearButtonEnabled(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 0);
    layout->setSpacing(2);
    layout->addWidget(m_text);
    layout->addWidget(m_results);
    connect(m_text, &QLineEdit::textChanged, this, [this] {
        m_used.reset();
        search();
    });
    // Each Return goes to the next result.
    connect(m_text, &QLineEdit::returnPressed, this, [this] {
        if (const int count = m_results->topLevelItemCount(); count > 0) {
            Q_EMIT m_results->itemActivated(
                m_results->topLevelItem(
                    (m_results->indexOfTopLevelItem(m_results->currentItem()) + 1) % count),
                0);
        }
    });
    connect(&session, &Session::projectChanged, this, &SearchPanel::search);
}

void SearchPanel::startTyping() {
    m_text->setFocus();
    m_text->selectAll();
}

void SearchPanel::findUses(const ObjectRef& object) {
    m_text->clear();
    m_used = object;
    search();
}

void SearchPanel::showEvent(QShowEvent* /*event*/) {
    search();
}

void SearchPanel::search() {
    constexpr std::size_t mostShown = 1000;
    if (!isVisible()) {
        return;
    }
    const Project& project = m_session.project();
    const QString wanted = m_text->text().trimmed();
    const auto usedName = m_used ? findName(project, *m_used) : std::nullopt;
    std::vector<ObjectList::Row> rows;
    if (m_used && usedName) {
        const std::array verbs{tr("writes"), tr("reads"), tr("wires"), tr("uses")};
        for (const Use& use : usesOf(project, *m_used)) {
            rows.push_back(rowFor(use.user, verbs[static_cast<std::size_t>(use.kind)]));
        }
    } else if (!wanted.isEmpty()) {
        for (const SearchHit& hit : searchProject(project, [&](const std::string& text) {
                 return toQt(text).contains(wanted, Qt::CaseInsensitive);
             })) {
            rows.push_back(rowFor(hit.object, {}));
            rows.back().tip = toQt(hit.text);
        }
    }
    rows.resize(std::min(rows.size(), mostShown));
    m_results->setRows(std::move(rows));
    m_text->setPlaceholderText(usedName ? tr("Uses of %1").arg(toQt(*usedName))
                                        : tr("Search the project"));
    const QString idle = wanted.isEmpty()
                             ? tr("Finds names, types and values, in every graph and level.")
                             : tr("Nothing matches.");
    m_results->setAdvice(usedName ? tr("Nothing uses it.") : idle);
}

ObjectList::Row SearchPanel::rowFor(const ObjectRef& object, const QString& lead) const {
    const Project& project = m_session.project();
    ObjectKind ownerKind = liesInGraph(object.kind) ? ObjectKind::Graph : ObjectKind::Level;
    ownerKind = isOfScenario(object.kind) ? ObjectKind::Scenario : ownerKind;
    ownerKind = object.kind == ObjectKind::Port ? ObjectKind::CustomNode : ownerKind;
    const auto owner = findName(project, {ownerKind, object.document});
    const QString place = owner ? tr("in %1").arg(toQt(*owner)) : toQt(nameOf(object.kind));
    return {object, toQt(findName(project, object).value_or("")),
            lead.isEmpty() ? place : QString("%1, %2").arg(lead, place)};
}

} // namespace sandtable
