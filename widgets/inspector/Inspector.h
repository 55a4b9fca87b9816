#pragma once

#include "widgets/inspector/FieldRow.h"

#include <QScrollArea>

class QLineEdit;

namespace sandtable {

/// Edits whatever is selected. All that it shows comes from the descriptors.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Session& session);

    /// Puts the cursor in the selection's name.
    void editName();

Q_SIGNALS:
    void refused(const QString& why);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void rebuild(const std::vector<Section>& sections);
    void addName(const ObjectRef& object, const std::vector<Section>& sections, QGridLayout& grid);
    void addKeyButton(const ObjectRef& object, QGridLayout& grid);

    Session& m_session;
    std::optional<ObjectRef> m_object;
    std::vector<TypeDescriptor> m_types;
    QLineEdit* m_name = nullptr;
    std::vector<FieldRow*> m_rows;
};

} // namespace sandtable
