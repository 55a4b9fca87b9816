#pragma once

#include "widgets/debug/Player.h"
#include "widgets/sound/Speaker.h"

#include <QThread>

namespace sandtable {

/// Makes a run heard while it plays. It starts nothing until an actor has a sound.
class SoundPlayer : public QObject {
    Q_OBJECT

public:
    SoundPlayer(Session& session, const Player& player, std::function<Listener()> listener,
                QObject* parent);
    ~SoundPlayer() override;

    void setMuted(bool isMuted);
    /// What it is playing, or would be if there were a device.
    const std::vector<Voice>& voices() const { return m_voices; }

private:
    void follow();
    void loadSoundsOf(const Bundle& bundle);
    void tell(std::function<void(Speaker&)> order);

    Session& m_session;
    const Player& m_player;
    std::function<Listener()> m_listener;
    bool m_isMuted = false;
    std::vector<Voice> m_voices;
    std::weak_ptr<const Bundle> m_loaded;
    QThread m_thread;
    Speaker* m_speaker = nullptr;
};

} // namespace sandtable
