#pragma once

#include "widgets/common/Session.h"

#include <QLabel>
#include <QPushButton>

namespace sandtable {

// The inspector's parts for an archetype or a placed actor.

/// A component's name, with a button that removes it where that can be done.
class ComponentHeading : public QWidget {
    Q_OBJECT

public:
    ComponentHeading(Session& session, const ObjectRef& owner, const TypeDescriptor& type);

Q_SIGNALS:
    void reported(const QString& message);
};

/// Offers the components that the owner lacks.
class AddComponentButton : public QPushButton {
    Q_OBJECT

public:
    AddComponentButton(Session& session, const ObjectRef& owner);

Q_SIGNALS:
    void added(const QString& component);
};

/// Says where an actor differs from its archetype, leads to that, and reverts to it.
class OverrideSummary : public QWidget {
    Q_OBJECT

public:
    OverrideSummary(Session& session, const ObjectRef& actor);
};

/// Says what mass a body's density gives it.
class BodySummary : public QLabel {
    Q_OBJECT

public:
    BodySummary(Session& session, const ObjectRef& owner);
};

} // namespace sandtable
