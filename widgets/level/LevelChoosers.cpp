#include "widgets/level/LevelChoosers.h"

#include "widgets/common/Actions.h"
#include "widgets/common/QtText.h"

#include <QComboBox>
#include <QMenu>

namespace sandtable {

LevelChoosers::LevelChoosers(const Session& session, LevelView& view, PaneHeader& header,
                             QMenu& menu)
    : QObject(&view), m_session(session), m_view(view), m_storeys(new QComboBox),
      m_agentTypes(new QComboBox) {
    const auto setUp = [&](QComboBox* box, const QString& name, const QString& help,
                           void (LevelView::*show)(const Id&)) {
        box->setAccessibleName(name);
        box->setToolTip(help);
        box->setFocusPolicy(Qt::TabFocus);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->setMaximumWidth(110);
        header.addWidget(box);
        box->hide();
        connect(box, &QComboBox::currentIndexChanged, this,
                [this, box, show] { std::invoke(show, m_view, toId(box->currentData())); });
    };
    setUp(m_storeys, tr("Storey shown"), tr("The storey that is shown and painted."),
          &LevelView::showStorey);
    setUp(m_agentTypes, tr("Agent type shown"),
          tr("Whose navmesh is shown, and whose paths are tested."), &LevelView::showAgentType);
    const auto stepping = [](QComboBox* box, int step, bool wraps) {
        return [box, step, wraps] {
            const int next = box->currentIndex() + step;
            box->setCurrentIndex(wraps ? next % std::max(box->count(), 1)
                                       : std::clamp(next, 0, std::max(box->count() - 1, 0)));
        };
    };
    menu.addAction(makeAction(
        this, {"storeyUp", tr("Storey A&bove"), tr("Show the next storey up."), {}, Qt::Key_PageUp},
        stepping(m_storeys, -1, false)));
    menu.addAction(makeAction(
        this,
        {"storeyDown", tr("Storey Belo&w"), tr("Show the next storey down."), {}, Qt::Key_PageDown},
        stepping(m_storeys, 1, false)));
    menu.addAction(makeAction(this,
                              {"nextAgentType",
                               tr("Ne&xt Agent Type"),
                               tr("Show the navmesh of the next agent type."),
                               {},
                               Qt::SHIFT | Qt::Key_N},
                              stepping(m_agentTypes, 1, true)));
    connect(&view, &LevelView::sceneChanged, this, &LevelChoosers::refresh);
}

void LevelChoosers::refresh() {
    std::multimap<double, const Storey*, std::greater<>> downwards;
    for (const Storey& storey : m_view.scene().level().terrain.storeys()) {
        downwards.emplace(storey.elevation(), &storey);
    }
    Choices storeys;
    for (const auto& [elevation, storey] : downwards) {
        storeys.emplace_back(storey->id(),
                             storey->id().empty() ? tr("Ground") : toQt(storey->name()));
    }
    offer(*m_storeys, storeys, m_view.scene().storey().id());
    Choices types;
    for (const auto& [id, type] : m_session.project().settings->agentTypes) {
        types.emplace_back(id, toQt(type.name));
    }
    offer(*m_agentTypes, types, m_view.scene().agentType());
}

void LevelChoosers::offer(QComboBox& box, const Choices& choices, const Id& chosen) {
    const QSignalBlocker quiet(box);
    Choices offered(box.count());
    for (int row = 0; row < box.count(); ++row) {
        offered[row] = {toId(box.itemData(row)), box.itemText(row)};
    }
    if (offered != choices) {
        box.clear();
        for (const auto& [id, name] : choices) {
            box.addItem(name, toQt(id.text()));
        }
    }
    box.setCurrentIndex(box.findData(toQt(chosen.text())));
    box.setVisible(choices.size() > 1);
}

} // namespace sandtable
