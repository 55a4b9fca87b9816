#include "widgets/sound/SoundPlayer.h"

#include "bundle/Descriptors.h"
#include "widgets/common/QtText.h"

namespace sandtable {

SoundPlayer::SoundPlayer(Session& session, const Player& player, std::function<Listener()> listener,
                         QObject* parent)
    : QObject(parent), m_session(session), m_player(player), m_listener(std::move(listener)) {
    connect(&player, &Player::frameChanged, this, &SoundPlayer::follow);
    connect(&player, &Player::stateChanged, this, &SoundPlayer::follow);
    connect(&session, &Session::projectChanged, this, [this] { m_loaded.reset(); });
}

SoundPlayer::~SoundPlayer() {
    m_thread.requestInterruption();
    m_thread.quit();
    m_thread.wait();
}

void SoundPlayer::setMuted(bool isMuted) {
    m_isMuted = isMuted;
    follow();
}

void SoundPlayer::follow() {
    const std::shared_ptr<const Frame>& frame = m_player.frame();
    const bool isHeard = frame && !m_isMuted && m_player.state() == Player::State::Playing;
    if (isHeard && m_loaded.lock() != frame->bundle) {
        m_loaded = frame->bundle;
        loadSoundsOf(*frame->bundle);
    }
    const bool wasSilent = m_voices.empty();
    m_voices =
        isHeard && m_speaker != nullptr ? voicesOf(*frame, m_listener()) : std::vector<Voice>();
    if (!wasSilent || !m_voices.empty()) {
        tell([voices = m_voices](Speaker& speaker) { speaker.play(voices); });
    }
    if (m_speaker != nullptr && m_player.state() == Player::State::Stopped) {
        tell(&Speaker::rest);
    }
}

void SoundPlayer::loadSoundsOf(const Bundle& bundle) {
    Speaker::Files files;
    for (const auto* actors : {&bundle.archetypes, &bundle.levels.front().actors}) {
        for (const ActorDefinition& actor : *actors) {
            if (const Fields* audio = actor.component(audioComponent())) {
                const Id& path = audio->get<Id>("sound");
                if (const Cow<std::string>* bytes = findIn(m_session.project().assets, path)) {
                    files.emplace(path, *bytes);
                }
            }
        }
    }
    if (!files.empty() || m_speaker != nullptr) {
        tell([files](Speaker& speaker) { speaker.load(files); });
    }
}

void SoundPlayer::tell(std::function<void(Speaker&)> order) {
    if (m_speaker == nullptr) {
        m_speaker = new Speaker([this](const Problem& problem) {
            QMetaObject::invokeMethod(this, [this, problem] {
                Q_EMIT m_session.reported(toQt(problem.file + ": " + problem.message));
            });
        });
        m_speaker->moveToThread(&m_thread);
        connect(&m_thread, &QThread::finished, m_speaker, &QObject::deleteLater);
        m_thread.start();
    }
    QMetaObject::invokeMethod(m_speaker,
                              [speaker = m_speaker, order = std::move(order)] { order(*speaker); });
}

} // namespace sandtable
