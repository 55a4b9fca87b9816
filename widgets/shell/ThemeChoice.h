#pragma once

#include <QActionGroup>

namespace sandtable {

struct Theme;

/// The dark one, for anything but "light".
const Theme& themeNamed(const QString& name);
QString storedThemeName();

/// An action for each theme, which applies it and keeps it for the next start.
class ThemeChoice : public QActionGroup {
    Q_OBJECT

public:
    explicit ThemeChoice(QObject* parent);
};

} // namespace sandtable
