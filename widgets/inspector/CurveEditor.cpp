#include "widgets/inspector/CurveEditor.h"

#include "brain/Curve.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace sandtable {

class CurvePlot final : public QWidget {
public:
    explicit CurvePlot(std::function<void(const ValueList&)> changed)
        : m_changed(std::move(changed)) {
        setFixedHeight(120);
        setFocusPolicy(Qt::ClickFocus);
        setToolTip(ValueEditor::tr(
            "Click to add a point, and drag to move one. Right-click a point to remove it."));
    }

    void setPoints(const ValueList& points) {
        m_points = m_stored = points;
        m_held.reset();
        // The ranges follow the points, but hold still during a drag.
        m_low = Vec2(0.0);
        m_high = Vec2(1.0);
        for (const Value& point : points.items) {
            m_low = glm::min(m_low, Vec2(std::get<Vec3>(point)));
            m_high = glm::max(m_high, Vec2(std::get<Vec3>(point)));
        }
        update();
    }

    void setSmooth(bool smooth) {
        m_smooth = smooth;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Theme& theme = Theme::current();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme.border);
        painter.setBrush(theme.field);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        if (m_points.items.empty()) {
            painter.setPen(theme.muted);
            painter.drawText(
                rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                ValueEditor::tr(
                    "The score is used as it is. Click to add the first point of a curve."));
            return;
        }
        paintAxes(painter);
        const Curve curve(m_points, m_smooth);
        QPolygonF line;
        for (int pixel = 0; pixel <= plotArea().width(); ++pixel) {
            const double input = m_low.x + ((m_high.x - m_low.x) * pixel / plotArea().width());
            line << toScreen({input, curve.at(input)});
        }
        painter.setPen(QPen(theme.accent, 2));
        painter.drawPolyline(line);
        for (const Value& point : m_points.items) {
            painter.drawEllipse(toScreen(std::get<Vec3>(point)), 4, 4);
        }
    }

    void mousePressEvent(QMouseEvent* event) override {
        std::vector<Value>& points = m_points.items;
        const auto near = std::ranges::find_if(points, [&](const Value& point) {
            return QLineF(toScreen(std::get<Vec3>(point)), event->position()).length() < 9;
        });
        if (event->button() == Qt::RightButton && near != points.end() && !m_held) {
            points.erase(near);
            m_changed(ValueList(m_points));
        } else if (event->button() == Qt::LeftButton) {
            m_held = near - points.begin();
            if (near == points.end()) {
                points.emplace_back(fromScreen(event->position()));
            }
            update();
        }
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (m_held) {
            m_points.items[*m_held] = fromScreen(event->position());
            update();
        }
    }

    void mouseReleaseEvent(QMouseEvent* /*event*/) override {
        if (std::exchange(m_held, std::nullopt)) {
            std::ranges::stable_sort(m_points.items, {},
                                     [](const Value& point) { return std::get<Vec3>(point).x; });
            m_changed(ValueList(m_points));
        }
    }

    void keyPressEvent(QKeyEvent* event) override {
        event->setAccepted(event->key() == Qt::Key_Escape && m_held);
        if (event->isAccepted()) {
            setPoints(ValueList(m_stored));
        }
    }

private:
    QRectF plotArea() const { return QRectF(rect()).adjusted(34, 12, -12, -22); }

    QPointF toScreen(const Vec2& point) const {
        const Vec2 share = (point - m_low) / (m_high - m_low);
        return plotArea().bottomLeft() +
               QPointF(share.x * plotArea().width(), -share.y * plotArea().height());
    }

    /// Rounded to about a hundredth of each range.
    Vec3 fromScreen(const QPointF& position) const {
        const QPointF offset = position - plotArea().bottomLeft();
        const Vec2 share(offset.x() / plotArea().width(), -offset.y() / plotArea().height());
        const Vec2 range = m_high - m_low;
        const Vec2 point = m_low + (range * share);
        const auto rounded = [&](int axis) {
            return roundTo(point[axis], std::pow(10, 2 - std::round(std::log10(range[axis]))));
        };
        return {rounded(0), rounded(1), 0.0};
    }

    void paintAxes(QPainter& painter) const {
        const QRectF area = plotArea();
        painter.drawLine(area.topLeft(), area.bottomLeft());
        painter.drawLine(toScreen({m_low.x, 0}), toScreen({m_high.x, 0}));
        QFont small = font();
        small.setPixelSize(10);
        painter.setFont(small);
        painter.setPen(Theme::current().muted);
        const QRectF below(area.left(), area.bottom() + 4, area.width(), 14);
        const QRectF beside(0, area.top() - 6, area.left() - 7, area.height() + 12);
        const auto text = [this](double number) { return locale().toString(number, 'g', 3); };
        painter.drawText(below, Qt::AlignLeft, text(m_low.x));
        painter.drawText(below, Qt::AlignHCenter, ValueEditor::tr("input"));
        painter.drawText(below, Qt::AlignRight, text(m_high.x));
        painter.drawText(beside, Qt::AlignRight | Qt::AlignTop, text(m_high.y));
        painter.drawText(beside, Qt::AlignRight | Qt::AlignBottom, text(m_low.y));
    }

    std::function<void(const ValueList&)> m_changed;
    ValueList m_stored;
    ValueList m_points;
    bool m_smooth = false;
    std::optional<std::size_t> m_held;
    Vec2 m_low{0.0};
    Vec2 m_high{1.0};
};

CurveEditor::CurveEditor(const FieldDescriptor& field, ValueEditor* numbers)
    : m_plot(new CurvePlot([this](const ValueList& points) { Q_EMIT edited(points); })),
      m_numbers(numbers) {
    static_cast<QBoxLayout*>(layout())->setDirection(QBoxLayout::TopToBottom);
    addControl(m_plot, toQt(field.label));
    layout()->addWidget(numbers);
    connect(numbers, &ValueEditor::edited, this, &ValueEditor::edited);
}

void CurveEditor::display(const Value& value) {
    m_plot->setPoints(std::get<ValueList>(value));
    m_numbers->display(value);
}

void CurveEditor::setSmooth(bool smooth) {
    m_plot->setSmooth(smooth);
}

} // namespace sandtable
