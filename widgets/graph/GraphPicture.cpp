#include "widgets/graph/GraphPicture.h"

#include "widgets/common/QtText.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

namespace sandtable {
namespace {

void paintOnto(QPaintDevice& device, const QSizeF& size, GraphScene& scene, const QRectF& area) {
    QPainter painter(&device);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    scene.paintPicture(painter, {{}, size}, area);
}

} // namespace

Result<void> saveGraphPicture(GraphScene& scene, const QString& path) {
    const QRectF area = scene.contentBounds().adjusted(-24, -16, 24, 24).toAlignedRect();
    QBuffer bytes;
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setSize(area.size().toSize());
        svg.setViewBox(QRectF({}, area.size()));
        svg.setResolution(96);
        paintOnto(svg, area.size(), scene, area);
        // Qt lets the control characters of a name through, and XML cannot hold them.
        std::ranges::replace_if(
            bytes.buffer(), [](unsigned char letter) { return letter < ' ' && letter != '\n'; },
            ' ');
    } else {
        // Twice the size, for sharp text, unless that is more than other programs open.
        constexpr double longestSide = 16'384;
        constexpr double mostPixels = 64e6;
        const double scale = std::min({2.0, longestSide / std::max(area.width(), area.height()),
                                       std::sqrt(mostPixels / (area.width() * area.height()))});
        QImage image((area.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
        image.fill(Theme::current().canvas);
        paintOnto(image, image.size(), scene, area);
        image.save(&bytes, "PNG");
    }
    return writeFile(toPath(path), bytes.data().toStdString());
}

} // namespace sandtable
