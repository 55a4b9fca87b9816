#include "widgets/sound/Speaker.h"

#include <QAudioSink>
#include <QMediaDevices>
#include <QThread>

namespace sandtable {

Speaker::Speaker(std::function<void(const Problem&)> complain) : m_complain(std::move(complain)) {
    QIODevice::open(ReadOnly | Unbuffered);
}

Speaker::~Speaker() = default;

// Decoding runs an event loop, in which this may be called again.
void Speaker::load(const Files& files) {
    m_wanted = files;
    if (std::exchange(m_isLoading, true)) {
        return;
    }
    while (m_files != m_wanted && !QThread::currentThread()->isInterruptionRequested()) {
        const auto [had, wanted] = std::ranges::mismatch(m_files, m_wanted);
        if (had != m_files.end() && (wanted == m_wanted.end() || had->first <= wanted->first)) {
            m_clips.erase(had->first);
            m_files.erase(had);
            continue;
        }
        const auto& [path, bytes] = *m_files.insert(*wanted).first;
        if (Result<SoundClip> clip = decodeSound(*bytes, "assets/" + path.text())) {
            m_clips[path] = std::make_shared<const SoundClip>(std::move(*clip));
        } else {
            m_complain(clip.error());
        }
    }
    m_isLoading = false;
}

void Speaker::play(const std::vector<Voice>& voices) {
    {
        const std::scoped_lock lock(m_mixing);
        m_mixer.follow(voices, m_clips);
    }
    if (!voices.empty() && !std::exchange(m_hasLookedForDevice, true)) {
        openDevice();
    }
}

void Speaker::rest() {
    m_sink.reset();
    m_hasLookedForDevice = false;
    m_mixer = {};
}

void Speaker::openDevice() {
    const QAudioDevice device = QMediaDevices::defaultAudioOutput();
    if (device.isNull()) {
        return;
    }
    QAudioFormat format;
    format.setSampleRate(
        device.preferredFormat().sampleRate() > 0 ? device.preferredFormat().sampleRate() : m_rate);
    format.setChannelCount(2);
    format.setSampleFormat(QAudioFormat::Int16);
    m_rate = format.sampleRate();
    m_sink = std::make_unique<QAudioSink>(device, format);
    m_sink->setBufferSize(format.bytesForDuration(80'000));
    m_sink->start(this);
}

qint64 Speaker::readData(char* data, qint64 most) {
    constexpr qint64 pairSize = 2 * sizeof(std::int16_t);
    std::vector<float> samples(2 * std::min<qint64>(most / pairSize, m_rate / 10));
    const std::scoped_lock lock(m_mixing);
    m_mixer.mix(samples, m_rate);
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const auto whole = static_cast<std::int16_t>(samples[index] * 32'767);
        std::memcpy(data + (index * sizeof whole), &whole, sizeof whole);
    }
    return std::ssize(samples) / 2 * pairSize;
}

} // namespace sandtable
