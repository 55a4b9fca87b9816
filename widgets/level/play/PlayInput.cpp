#include "widgets/level/play/PlayInput.h"

#include "bundle/MotionDescriptors.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/Marks.h"
#include "widgets/level/play/ActorAt.h"

#include <QApplication>

namespace sandtable {
namespace {

/// As a control names it; empty for a key that none can.
std::string controlKeyOf(int key) {
    if ((key >= Qt::Key_A && key <= Qt::Key_Z) || (key >= Qt::Key_0 && key <= Qt::Key_9)) {
        return {static_cast<char>(key)};
    }
    static const std::map<int, std::string> names{
        {Qt::Key_Space, "space"},  {Qt::Key_Shift, "shift"}, {Qt::Key_Control, "ctrl"},
        {Qt::Key_Return, "enter"}, {Qt::Key_Enter, "enter"}, {Qt::Key_Up, "up"},
        {Qt::Key_Down, "down"},    {Qt::Key_Left, "left"},   {Qt::Key_Right, "right"}};
    return names.contains(key) ? names.at(key) : std::string();
}

std::string keyOf(Qt::MouseButton button) {
    if (button == Qt::LeftButton) {
        return "left_click";
    }
    return button == Qt::RightButton ? "right_click" : "";
}

const std::string& keyOfControl(const Record& control) {
    return control.fields.get<std::string>("key");
}

QString shownKeyOf(const Record& control) {
    const QString key = toQt(keyOfControl(control)).replace('_', ' ');
    return key.left(1).toUpper() + key.mid(1);
}

bool hasSomethingToThrow(const Frame& frame) {
    return std::ranges::any_of(frame.actors, [](const ActorFrame& actor) {
        const Fields* player = actor.makeUp->component(playerComponent());
        return player != nullptr && !player->get<Id>("throws").empty();
    });
}

} // namespace

PlayInput::PlayInput(Session& session, Player& player, LevelView& view, const LevelTools& tools)
    : QObject(&view), m_session(session), m_player(player), m_view(view), m_tools(tools) {
    view.installEventFilter(this);
    connect(&player, &Player::frameChanged, this, &PlayInput::followFrame);
    connect(&view, &LevelView::drawing, this, [this](DebugDraw& draw) { paint(draw); });
    view.addClaim([this](Qt::MouseButton button) { return controlOn(keyOf(button)) != nullptr; });
}

void PlayInput::setEnabled(bool isEnabled) {
    releaseAll();
    m_isEnabled = isEnabled;
    m_view.redraw();
}

void PlayInput::followFrame() {
    const std::shared_ptr<const Frame>& frame = m_player.frame();
    if (!m_player.simulates()) {
        releaseAll();
        m_controls.clear();
        m_units.clear();
        m_bundle = nullptr;
        m_hasPlayer = false;
        return;
    }
    std::erase_if(m_units, [&](ActorIndex unit) { return frame->find(unit) == nullptr; });
    followPointer();
    // One that has died may come back, so it counts from the first sight of it.
    const bool hasPlayer =
        m_hasPlayer || std::ranges::any_of(frame->actors, [](const ActorFrame& actor) {
            return actor.makeUp->component(playerComponent()) != nullptr;
        });
    const bool isNews = std::exchange(m_hasPlayer, hasPlayer) != hasPlayer || !m_bundle;
    if (std::exchange(m_bundle, frame->bundle) == frame->bundle && !isNews) {
        return;
    }
    m_controls = controlsInPlay(m_bundle->controls);
    std::erase_if(m_controls, [&](const Record& control) {
        return !hasPlayer && actionOf(control) < ControlAction::Select;
    });
    std::ranges::stable_sort(m_controls, {}, actionOf);
    if (isNews && isActive() && m_view.parentWidget()->isVisible()) {
        m_view.setFocus();
    }
}

const Record* PlayInput::controlOn(const std::string& key) const {
    const auto found = std::ranges::find(m_controls, key, keyOfControl);
    return isActive() && found != m_controls.end() ? &*found : nullptr;
}

bool PlayInput::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        if (!takeKey(*static_cast<QKeyEvent*>(event))) {
            return false;
        }
        event->accept();
        return true;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
        return takeButton(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseMove:
        pointAt(static_cast<QMouseEvent*>(event)->position());
        followPointer();
        return false;
    case QEvent::FocusOut:
        releaseAll();
        return false;
    default:
        return false;
    }
}

bool PlayInput::takeKey(const QKeyEvent& event) {
    // Made-up events have no scan code.
    const quint32 code =
        event.nativeScanCode() != 0 ? event.nativeScanCode() : static_cast<quint32>(event.key());
    if (event.type() == QEvent::KeyRelease) {
        const bool wasHeld = m_held.contains(code);
        if (wasHeld && !event.isAutoRepeat()) {
            send(m_held.extract(code).mapped(), false);
        }
        return wasHeld;
    }
    const std::string key = controlKeyOf(event.key());
    // Ctrl+S still saves, unless Ctrl is itself a control.
    const bool isShortcut =
        event.modifiers().testFlag(Qt::AltModifier) ||
        (event.modifiers().testFlag(Qt::ControlModifier) && controlOn("ctrl") == nullptr);
    // Paused, it may only begin a shortcut, and as an input it would fork the run.
    const bool isIdleModifier =
        (key == "shift" || key == "ctrl") && m_player.state() == Player::State::Paused;
    if (controlOn(key) == nullptr || isShortcut || isIdleModifier) {
        return false;
    }
    if (event.type() == QEvent::KeyPress && m_held.emplace(code, key).second) {
        send(key, true);
    }
    return true;
}

bool PlayInput::takeButton(const QMouseEvent& event) {
    if (event.button() != Qt::LeftButton && event.button() != Qt::RightButton) {
        return false;
    }
    const std::string key = keyOf(event.button());
    const Record* control = controlOn(key);
    const bool isDown = event.type() != QEvent::MouseButtonRelease;
    if (control == nullptr || (!isDown && m_heldButtons.erase(key) == 0)) {
        return false;
    }
    pointAt(event.position());
    if (isDown) {
        m_view.setFocus();
        m_heldButtons.insert(key);
    }
    if (actionOf(*control) != ControlAction::Select) {
        send(key, isDown);
    } else if (const std::optional<QPointF> from =
                   std::exchange(m_boxFrom, isDown ? std::optional(m_pixel) : std::nullopt);
               from && !isDown) {
        select(*control, QRectF(*from, m_pixel).normalized(),
               event.modifiers().testFlag(Qt::ShiftModifier));
    }
    m_view.redraw();
    return true;
}

void PlayInput::pointAt(const QPointF& pixel) {
    m_pixel = pixel;
    m_place = m_view.standingAt(m_view.viewport().toGround(pixel));
    m_isRelayed = m_view.isRelaying();
}

// From above, the view may have moved under a pointer that has not.
Vec3 PlayInput::placePointedAt() const {
    return m_isRelayed ? m_place : m_view.standingAt(m_view.viewport().toGround(m_pixel));
}

void PlayInput::send(const std::string& key, bool isDown) {
    const LevelScene& scene = m_view.scene();
    m_lastSent = placePointedAt();
    PlayerInput input{key, isDown, m_lastSent};
    if (const Frame* frame = scene.frame()) {
        // Not one of the units themselves, which may be crowding round what is meant.
        const auto target =
            actorAt(m_view, m_view.viewport().toScreen(m_lastSent), [&](std::size_t actor) {
                return !std::ranges::binary_search(m_units, frame->actors[actor].index);
            });
        input.target = target ? std::optional(frame->actors[*target].index) : std::nullopt;
    }
    const Record* control = controlOn(key);
    input.units = isDown && control != nullptr && actionOf(*control) == ControlAction::OrderUnits
                      ? m_units
                      : input.units;
    m_player.give(input);
}

// Only an attack that is held needs to know where the pointer goes.
void PlayInput::followPointer() {
    const bool isAttacking = std::ranges::any_of(m_controls, [this](const Record& control) {
        const std::string& key = keyOfControl(control);
        return actionOf(control) == ControlAction::Attack &&
               (m_heldButtons.contains(key) ||
                std::ranges::count(m_held | std::views::values, key) > 0);
    });
    if (isAttacking && glm::distance(placePointedAt(), m_lastSent) > 0.01) {
        send({}, false);
    }
}

void PlayInput::releaseAll() {
    m_boxFrom.reset();
    for (const auto& [code, key] : std::exchange(m_held, {})) {
        send(key, false);
    }
    for (const std::string& key : std::exchange(m_heldButtons, {})) {
        send(key, false);
    }
}

void PlayInput::select(const Record& control, const QRectF& box, bool adds) {
    const LevelScene& scene = m_view.scene();
    const Id& team = control.fields.get<Id>("team");
    const bool isClick = box.width() + box.height() < 6;
    const std::size_t nobody = scene.actorCount();
    const std::size_t clicked = isClick ? actorAt(m_view, box.center()).value_or(nobody) : nobody;
    std::set<ActorIndex> units(m_units.begin(), adds ? m_units.end() : m_units.begin());
    for (std::size_t actor = 0; actor < scene.actorCount(); ++actor) {
        const ActorDefinition& makeUp = scene.makeUpOf(actor);
        if ((isClick ? actor == clicked
                     : box.contains(m_view.viewport().toScreen(scene.positionOf(actor)))) &&
            makeUp.component(navigationComponent()) != nullptr &&
            (team.empty() || teamIdOf(makeUp) == team)) {
            units.insert(scene.frame()->actors[actor].index);
        }
    }
    m_units.assign(units.begin(), units.end());
    if (clicked != nobody) {
        m_session.pickActor(scene.spawnedIndexOf(clicked));
        m_session.select(scene.objectOf(clicked));
    }
}

void PlayInput::paint(DebugDraw& draw) const {
    const Frame* frame = m_view.scene().frame();
    QPainter& painter = draw.painter();
    if (!m_isEnabled && !m_controls.empty()) {
        const QString hint = tr("The game's controls are off: see the Run menu");
        paintPlate(painter, QPointF(8 + (plateSize(painter, hint).width() / 2), 8), hint);
    }
    if (!isActive() || frame == nullptr) {
        return;
    }
    painter.setPen(QPen(Theme::current().open, 1.3));
    painter.setBrush(Qt::NoBrush);
    for (const ActorIndex unit : m_units) {
        if (const ActorFrame* actor = frame->find(unit)) {
            const Vec3& feet = actor->where.pose.position;
            draw.circle(feet, std::max(0.55, 4.5 / draw.scaleAt(feet)));
        }
    }
    if (m_boxFrom) {
        painter.setBrush(withAlpha(Theme::current().open, 30));
        const Vec3 to = placePointedAt();
        const Vec3 from = atHeight(m_view.viewport().toGround(*m_boxFrom), to.y);
        draw.polygon(std::array{from, Vec3(to.x, to.y, from.z), to, Vec3(from.x, to.y, to.z)});
    }
    QStringList hints;
    QStringList walking;
    for (const Record& control : m_controls) {
        if (actionOf(control) <= ControlAction::WalkRight) {
            walking << shownKeyOf(control);
        } else if (actionOf(control) != ControlAction::Throw || hasSomethingToThrow(*frame)) {
            hints << tr("%1: %2").arg(shownKeyOf(control), toQt(control.name));
        }
    }
    if (!walking.isEmpty()) {
        hints.prepend(tr("%1: Walk").arg(walking.join(' ')));
    }
    QPointF corner(8, 8);
    const bool hasKeys = m_view.parentWidget()->isAncestorOf(QApplication::focusWidget());
    for (const QString& hint : hasKeys ? hints : QStringList{tr("Click the level to play")}) {
        const QSizeF size = plateSize(painter, hint);
        if (corner.x() + size.width() > draw.size().width() - 8) {
            corner = {8, corner.y() + size.height() + 3};
        }
        paintPlate(painter, corner + QPointF(size.width() / 2, 0), hint);
        corner.rx() += size.width() + 4;
    }
}

} // namespace sandtable
