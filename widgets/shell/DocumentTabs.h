#pragma once

#include "project/Objects.h"

#include <QTabBar>

namespace sandtable {

/// A tab for each open level and graph. It only reports what the designer asks for.
class DocumentTabs : public QTabBar {
    Q_OBJECT

public:
    DocumentTabs();

    /// From left to right.
    std::vector<ObjectRef> documents() const;
    /// Unless it has a tab already.
    void add(const ObjectRef& document);
    void remove(const ObjectRef& document);
    /// Follows renames, drops what is gone, and marks the documents that are on a canvas.
    void display(const Project& project, const std::vector<ObjectRef>& visible,
                 const ObjectRef& current);

Q_SIGNALS:
    void chosen(const sandtable::ObjectRef& document);
    void closeWanted(const sandtable::ObjectRef& document);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void scrollBack();
    ObjectRef documentAt(int index) const;
    int indexOf(const ObjectRef& document) const;

    bool m_isFollowing = false;
};

} // namespace sandtable
