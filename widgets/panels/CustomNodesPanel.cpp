#include "widgets/panels/CustomNodesPanel.h"

#include "brain/expression/ExpressionCompiler.h"
#include "project/KeyTypes.h"
#include "widgets/common/QtText.h"

namespace sandtable {

CustomNodesPanel::CustomNodesPanel(Session& session) : ObjectList(session, tr("Custom nodes")) {
    setAdvice(tr("Declare the game's own actions and conditions with the plus button. A stand-in "
                 "plays each one here."));
    connect(&session, &Session::projectChanged, this, &CustomNodesPanel::listNodes);
}

void CustomNodesPanel::listNodes() {
    const Project& project = session().project();
    const auto sorted = [&](ObjectKind kind, const Id& owner) {
        std::vector<ObjectRef> objects = listObjects(project, kind, owner);
        std::ranges::stable_sort(
            objects, {}, [&](const ObjectRef& object) { return findName(project, object); });
        return objects;
    };
    std::vector<Row> rows;
    for (const ObjectRef& node : sorted(ObjectKind::CustomNode, {})) {
        const Fields declaration = sectionsOf(project, node).front().resolved();
        rows.push_back({node, toQt(findName(project, node).value_or("")), standInOf(declaration),
                        toQt(declaration.get<std::string>("help"))});
        for (const ObjectRef& port : sorted(ObjectKind::Port, node.id)) {
            const Fields fields = sectionsOf(project, port).front().resolved();
            const ValueType type = typeOfEntry(project, fields).value_or(ValueType());
            rows.push_back(
                {port, toQt(findName(project, port).value_or("")),
                 QString("%1 · %2").arg(toQt(fields.get<std::string>("port")).replace('_', '-'),
                                        toQt(nameOf(ValueType{type.element, type.isList})))});
        }
    }
    setRows(std::move(rows));
}

QString CustomNodesPanel::standInOf(const Fields& declaration) const {
    QString kind = toQt(declaration.get<std::string>("kind"));
    if (kind != "action") {
        return kind;
    }
    const QString duration =
        toQt(displayText(*declaration.type().field("duration"), declaration["duration"]));
    return QString("%1 · %2").arg(kind,
                                  declaration.get<bool>("endless") ? tr("endless") : duration);
}

} // namespace sandtable
