#include "tests/support/Scratch.h"
#include "tests/support/Testing.h"
#include "widgets/common/Theme.h"

#include <QApplication>
#include <QSettings>

#ifdef SANDTABLE_SANITIZED
// Once the OpenGL driver is unloaded, what its globals held would pass for leaks.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
#endif

int main(int argc, char** argv) {
    const sandtable::Scratch settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Sandtable");
    // Where XDG_CONFIG_HOME means nothing, settings would otherwise be the developer's own.
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    sandtable::Theme::dark().apply();
    return sandtable::runTests(argc, argv);
}
