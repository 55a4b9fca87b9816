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
    void reported(const QString& message);
    /// It is about to be typed in, so it must not be closed or behind another tab.
    void attentionWanted();
    // For the selection.
    void additionWanted(sandtable::ObjectKind kind);
    void usesWanted();
    void duplicateWanted();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    /// The latest object's descriptors, with only the fields that the others have too.
    std::vector<TypeDescriptor>
    sharedFields(const std::vector<ObjectRef>& objects,
                 const std::vector<std::vector<Section>>& sections) const;
    void rebuild();
    void showSection(const QString& id);
    void addName(const ObjectRef& object, QGridLayout& grid);
    void addSection(const TypeDescriptor& type, QGridLayout& grid);
    void addButtons(const ObjectRef& object, QGridLayout& grid);

    Session& m_session;
    std::vector<ObjectRef> m_objects;
    std::vector<TypeDescriptor> m_types;
    QLineEdit* m_name = nullptr;
    std::vector<FieldRow*> m_rows;
};

} // namespace sandtable
