#include "widgets/common/Icons.h"

#include "widgets/common/QtText.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace sandtable {
namespace {

QString iconPath(const QString& name) {
    return QString(":/icons/%1.svg").arg(name);
}

class TintedIcon final : public QIconEngine {
public:
    TintedIcon(QString name, ThemeColour colour) : m_name(std::move(name)), m_colour(colour) {}

    QIconEngine* clone() const override { return new TintedIcon(m_name, m_colour); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State state) override {
        // At the size that it lands on the screen, so that it is sharp at any zoom.
        const QSize pixels = painter->deviceTransform().mapRect(rect).size();
        painter->drawPixmap(rect, pixmap(pixels, mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor tint =
            withAlpha(Theme::current().*m_colour, mode == QIcon::Disabled ? 70 : 255);
        const QString key = QString("%1 %2 %3").arg(m_name).arg(size.width()).arg(tint.rgba());
        QPixmap image;
        if (!size.isEmpty() && !QPixmapCache::find(key, &image)) {
            image = QPixmap(size);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            QSvgRenderer(iconPath(m_name)).render(&painter);
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(image.rect(), tint);
            painter.end();
            QPixmapCache::insert(key, image);
        }
        return image;
    }

private:
    QString m_name;
    ThemeColour m_colour;
};

} // namespace

QIcon icon(const QString& name, ThemeColour colour) {
    return QIcon(new TintedIcon(name, colour));
}

QIcon iconOf(ObjectKind kind) {
    constexpr std::array names{"project",      "material",
                               "team",         "navmesh",
                               "key",          "actor",
                               "level",        "actor",
                               "route",        "graph",
                               "nodes/action", "enum",
                               "event",        "nodes/custom_action",
                               "port",         "key",
                               "nodes/log",    "mesh",
                               "storey",       "mesh",
                               "area",         "door",
                               "link",         "waypoints",
                               "trigger",      "spawner",
                               "marker",       "picture",
                               "art",          "data",
                               "tileset",      "marker",
                               "key",          "stamp",
                               "timer",        "physics",
                               "density",      "collision",
                               "component",    "key",
                               "nodes/flock",  "tag",
                               "nodes/attack", "keyboard",
                               "scenario",     "ticked",
                               "ruler",        "data",
                               "material",     "skeleton",
                               "clip",         "picture",
                               "sound",        "route",
                               "waypoints"};
    static_assert(names.size() == static_cast<std::size_t>(ObjectKind::Waypoint) + 1);
    return icon(names[static_cast<std::size_t>(kind)], &Theme::muted);
}

QIcon iconOf(Severity severity) {
    return severity == Severity::Error ? icon("error", &Theme::error)
                                       : icon("warning", &Theme::warning);
}

QIcon iconOf(const NodeType& type) {
    constexpr std::array kinds{"nodes/composite", "nodes/decorator", "nodes/condition",
                               "nodes/action",    "nodes/state",     "nodes/composite"};
    const QString own = "nodes/" + toQt(type.isCustom() ? "custom_action" : type.descriptor.id);
    return icon(QFile::exists(iconPath(own)) ? own : kinds[static_cast<std::size_t>(type.kind)],
                colourOf(type));
}

QIcon pictureIcon(const QPixmap& image) {
    QIcon picture(image);
    picture.addPixmap(image, QIcon::Selected);
    picture.addPixmap(image, QIcon::Disabled);
    return picture;
}

QIcon swatchIcon(const QColor& colour) {
    QPixmap image(64, 64);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour.lighter(140), 4));
    painter.setBrush(colour);
    painter.drawRoundedRect(6, 6, 52, 52, 10, 10);
    painter.end();
    return pictureIcon(image);
}

ThemeColour colourOf(const NodeType& type) {
    constexpr std::array colours{&Theme::composite, &Theme::decorator, &Theme::condition,
                                 &Theme::action,    &Theme::state,     &Theme::composite};
    if (type.descriptor.category == "Queries" && type.kind == NodeKind::Branch) {
        return type.descriptor.id.starts_with("test_") ? &Theme::condition : &Theme::action;
    }
    return type.descriptor.category == "States" ? &Theme::state
                                                : colours[static_cast<std::size_t>(type.kind)];
}

} // namespace sandtable
