#pragma once

#include "widgets/common/ObjectList.h"

class QLineEdit;

namespace sandtable {

/// Finds text anywhere in the project, or all that uses one object. The list follows edits.
class SearchPanel : public QWidget {
    Q_OBJECT

public:
    explicit SearchPanel(Session& session);

    ObjectList& results() const { return *m_results; }
    void startTyping();
    void findUses(const ObjectRef& object);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void search();
    ObjectList::Row rowFor(const ObjectRef& object, const QString& lead) const;

    Session& m_session;
    QLineEdit* m_text;
    ObjectList* m_results;
    std::optional<ObjectRef> m_used;
};

} // namespace sandtable
