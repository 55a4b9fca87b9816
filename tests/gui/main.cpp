#include "tests/support/Scratch.h"
#include "tests/support/Testing.h"
#include "widgets/common/Theme.h"

#include <QApplication>

int main(int argc, char** argv) {
    const sandtable::Scratch settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    sandtable::Theme::dark().apply();
    return sandtable::runTests(argc, argv);
}
