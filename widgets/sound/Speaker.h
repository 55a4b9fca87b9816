#pragma once

#include "base/Cow.h"
#include "widgets/sound/Mixer.h"

#include <QIODevice>

#include <mutex>

class QAudioSink;

namespace sandtable {

/// Decodes sounds, and plays voices through the default audio device, if there is one. It belongs
/// on a thread of its own: Qt Multimedia takes half a second to start.
class Speaker : public QIODevice {
public:
    using Files = std::map<Id, Cow<std::string>>;

    explicit Speaker(std::function<void(const Problem&)> complain);
    ~Speaker() override;

    /// Decodes those that are new or changed, and forgets the rest.
    void load(const Files& files);
    void play(const std::vector<Voice>& voices);
    /// Lets go of the device, until there is more to play.
    void rest();

    bool isSequential() const override { return true; }
    qint64 bytesAvailable() const override { return std::numeric_limits<int>::max(); }

protected:
    qint64 readData(char* data, qint64 most) override;
    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

private:
    void openDevice();

    std::function<void(const Problem&)> m_complain;
    Files m_files;
    Files m_wanted;
    bool m_isLoading = false;
    Mixer::Clips m_clips;
    std::mutex m_mixing; ///< Some systems ask for samples on a thread of theirs.
    Mixer m_mixer;
    bool m_hasLookedForDevice = false;
    int m_rate = 48'000;
    std::unique_ptr<QAudioSink> m_sink;
};

} // namespace sandtable
