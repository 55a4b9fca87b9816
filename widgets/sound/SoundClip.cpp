#include "widgets/sound/SoundClip.h"

#include <QAudioBuffer>
#include <QAudioDecoder>
#include <QBuffer>
#include <QEventLoop>
#include <QTimer>

#include <fmt/format.h>

namespace sandtable {
namespace {

void appendTo(SoundClip& clip, const QAudioBuffer& buffer) {
    const QAudioFormat format = buffer.format();
    const char* sample = buffer.constData<char>();
    clip.rate = std::max(format.sampleRate(), 1);
    for (qsizetype frame = 0; frame < buffer.frameCount(); ++frame) {
        float sum = 0.0F;
        for (int channel = 0; channel < format.channelCount(); ++channel) {
            sum += format.normalizedSampleValue(sample);
            sample += format.bytesPerSample();
        }
        clip.samples.push_back(std::isfinite(sum) ? sum / static_cast<float>(format.channelCount())
                                                  : 0.0F);
    }
}

} // namespace

Result<SoundClip> decodeSound(const std::string& bytes, const std::string& file) {
    QBuffer source;
    source.setData(QByteArray::fromStdString(bytes));
    source.open(QIODevice::ReadOnly);
    SoundClip clip;
    std::optional<std::string> outcome; // Empty if all went well.
    QEventLoop loop;
    const auto end = [&](const std::string& cause) {
        outcome = outcome.value_or(cause);
        loop.quit();
    };
    // Given what is not a sound, a decoder may neither finish nor fail.
    QTimer patience;
    patience.setInterval(3000);
    QAudioDecoder decoder;
    QObject::connect(&patience, &QTimer::timeout, &loop,
                     [&] { end("its decoder gave no answer"); });
    QObject::connect(&decoder, &QAudioDecoder::finished, &loop, [&] { end({}); });
    QObject::connect(&decoder, qOverload<QAudioDecoder::Error>(&QAudioDecoder::error), &loop,
                     [&] { end("it is damaged, or not of a kind that this system can decode"); });
    QObject::connect(&decoder, &QAudioDecoder::bufferReady, &loop, [&] {
        if (const QAudioBuffer buffer = decoder.read(); buffer.isValid()) {
            appendTo(clip, buffer);
        }
        patience.start();
        if (clip.seconds() > SoundClip::longestSeconds) {
            end(fmt::format("it is longer than the limit of {} s", SoundClip::longestSeconds));
        }
    });
    decoder.setSourceDevice(&source);
    decoder.start();
    patience.start();
    if (!outcome) {
        loop.exec();
    }
    decoder.stop();
    const std::string cause = outcome.value_or("");
    if (!cause.empty() || clip.samples.empty()) {
        return failure({.code = "sound.unreadable",
                        .message = fmt::format("The sound cannot be played: {}.",
                                               cause.empty() ? "it is empty" : cause),
                        .file = file});
    }
    return clip;
}

} // namespace sandtable
