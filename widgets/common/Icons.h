#pragma once

#include "brain/NodeType.h"
#include "project/Objects.h"
#include "widgets/common/Theme.h"

#include <QIcon>

namespace sandtable {

using ThemeColour = QColor Theme::*;

/// An SVG of resources/icons, in a colour of whichever theme is applied when it is drawn.
QIcon icon(const QString& name, ThemeColour colour = &Theme::text);
QIcon iconOf(ObjectKind kind);
QIcon iconOf(Severity severity);
/// nodes/ID.svg if there is one, or else the icon of its kind.
QIcon iconOf(const NodeType& type);
/// Keeps its colours when it is selected or disabled.
QIcon pictureIcon(const QPixmap& image);
QIcon swatchIcon(const QColor& colour);

ThemeColour colourOf(const NodeType& type);

} // namespace sandtable
