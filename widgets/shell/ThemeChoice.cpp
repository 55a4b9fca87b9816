#include "widgets/shell/ThemeChoice.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Theme.h"

#include <QSettings>

namespace sandtable {

const Theme& themeNamed(const QString& name) {
    return name == "light" ? Theme::light() : Theme::dark();
}

QString storedThemeName() {
    return QSettings().value("theme").toString();
}

ThemeChoice::ThemeChoice(QObject* parent) : QActionGroup(parent) {
    const auto offer = [this](const QString& name, const QString& text, const QString& help) {
        QAction* action = addAction(makeAction(this, {name + "Theme", text, help}, [name] {
            themeNamed(name).apply();
            QSettings().setValue("theme", name);
        }));
        action->setCheckable(true);
        action->setChecked(&Theme::current() == &themeNamed(name));
    };
    offer("dark", tr("&Dark Theme"), tr("Light text on dark panels."));
    offer("light", tr("&Light Theme"), tr("Dark text on light panels."));
}

} // namespace sandtable
