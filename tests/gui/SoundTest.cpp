#include "tests/gui/Studio.h"
#include "widgets/common/QtText.h"
#include "widgets/sound/SoundPlayer.h"

namespace sandtable {
namespace {

/// One second at half of full loudness, in two channels of which the right is silent.
std::string toneFile(int rate = 8000) {
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out.writeRawData("RIFF", 4);
    out << 36 + (4 * rate);
    out.writeRawData("WAVEfmt ", 8);
    out << 16 << qint16{1} << qint16{2} << rate << 4 * rate << qint16{4} << qint16{16};
    out.writeRawData("data", 4);
    out << 4 * rate;
    for (int sample = 0; sample < rate; ++sample) {
        out << static_cast<qint16>(sample % 20 < 10 ? 16'384 : -16'384) << qint16{0};
    }
    return bytes.toStdString();
}

ObjectRef addBell(Studio& studio, const Studio::Given& audio,
                  const std::string& bytes = toneFile()) {
    const ObjectRef bell = studio.add("Bell", {12, 0, 12}, {});
    studio.edit([&](Project& project) { addAsset(project, "tone.wav", bytes); });
    studio.give(bell, audioComponent(), {{"sound", Id("tone.wav")}, {"range", 10.0}});
    studio.set(bell, audioComponent(), audio);
    return bell;
}

/// The loudest sample for each ear, in the last half of the next so many seconds.
Vec2 peaksOf(Mixer& mixer, double seconds) {
    std::vector<float> samples(2 * static_cast<std::size_t>(seconds * 48'000));
    mixer.mix(samples, 48'000);
    Vec2 peaks(0.0);
    for (std::size_t left = samples.size() / 4 * 2; left < samples.size(); left += 2) {
        peaks = glm::max(peaks, glm::abs(Vec2(samples[left], samples[left + 1])));
    }
    return peaks;
}

Mixer::Clips toneClips() {
    return {{Id("tone.wav"),
             std::make_shared<const SoundClip>(decodeSound(toneFile(), "tone.wav").value())}};
}

} // namespace

class SoundTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFileIsDecodedOrRefusedByName() {
        const SoundClip clip = decodeSound(toneFile(11'025), "tone.wav").value();
        QCOMPARE(clip.rate, 11'025);
        QCOMPARE(clip.seconds(), 1.0);
        QVERIFY(std::abs(clip.samples[3] - 0.25) < 1e-3 &&
                std::abs(clip.samples[13] + 0.25) < 1e-3);
        for (const char* sample : {"coin.wav", "hum.wav"}) {
            const std::string file = (samplePath("physics") + "/assets/" + sample).toStdString();
            QVERIFY(decodeSound(readFile(pathFromUtf8(file)).value(), file).value().seconds() >
                    0.4);
        }
        for (const std::string& bytes :
             {std::string(), std::string(4000, 'x'), toneFile().substr(0, 30)}) {
            QVERIFY(decodeSound(bytes, "assets/bad.wav")
                        .error()
                        .toString()
                        .starts_with("assets/bad.wav: error: The sound cannot be played"));
        }
    }

    void aSoundFadesWithDistanceAndComesFromItsSide() {
        Studio studio;
        addBell(studio, {{"plays", "in_a_loop"}, {"volume", 0.8}});
        const Frame& frame = runUntil(studio, 90);
        const Mixer::Clips clips = toneClips();
        const auto heardFrom = [&](const Vec3& offset) {
            Mixer mixer;
            mixer.follow(voicesOf(frame, {Vec3(12, 0, 12) + offset}), clips);
            return peaksOf(mixer, 0.1) / 0.25;
        };
        for (const auto& [metres, gain] :
             {std::pair(0.0, 0.8), {2.5, 0.45}, {5.0, 0.2}, {9.0, 0.008}, {10.5, 0.0}}) {
            QVERIFY(glm::distance(heardFrom({0, 0, metres}), Vec2(gain)) < 1e-3);
            QVERIFY(glm::distance(heardFrom({0, metres, 0}), Vec2(gain)) < 1e-3);
        }
        QVERIFY(glm::distance(heardFrom({-5, 0, 0}), Vec2(0.04, 0.2)) < 1e-3);
        QVERIFY(glm::distance(heardFrom({5, 0, 0}), Vec2(0.2, 0.04)) < 1e-3);
    }

    void aSoundPlaysOnceOnEachEventOrGoesRound() {
        Studio studio;
        ObjectRef event;
        ObjectRef timer;
        studio.edit([&](Project& project) {
            event = addObject(project, ObjectKind::Event, "Ring");
            timer = placeObject(project, ObjectKind::Timer, studio.levelId, {2, 0, 2});
        });
        studio.set(timer, sectionsOf(studio.project(), timer).at(0).type(),
                   {{"event", event.id}, {"delay", 1.0}, {"count", 2}});
        studio.set(timer, sectionsOf(studio.project(), timer).at(0).type(), {{"interval", 3.0}});
        const ObjectRef bell = addBell(studio, {{"plays", "on_event"}});
        studio.set(bell, audioComponent(), {{"event", event.id}});
        const Mixer::Clips clips = toneClips();
        Mixer mixer;
        std::string heard;
        const auto listenFor = [&](int halves) {
            for (int half = 0; half < halves; ++half) {
                mixer.follow(voicesOf(runUntil(studio, 5 + (30 * half)), {{12, 0, 12}}), clips);
                heard += peaksOf(mixer, 0.5).x > 0.2 ? '#' : '.';
            }
            return std::exchange(heard, {});
        };
        QCOMPARE(listenFor(12), "..##....##..");
        studio.window.player().stop();
        studio.set(bell, audioComponent(), {{"plays", "in_a_loop"}});
        QCOMPARE(listenFor(5), "#####");
        mixer.follow({}, clips);
        QCOMPARE(peaksOf(mixer, 0.1).x, 0.0);
    }

    void itIsHeardOnlyWhileItPlaysUnmutedAndNeedsNoDevice() {
        Studio studio;
        addBell(studio, {{"plays", "in_a_loop"}});
        Player& player = studio.window.player();
        const SoundPlayer& sound = *studio.window.findChild<SoundPlayer*>();
        player.play();
        QVERIFY(QTest::qWaitFor([&] { return sound.voices().size() == 1; }, patience));
        QCOMPARE(sound.voices().front().gains.x, 1.0);
        studio.lookFrom(90, -60, 22, {12, 0, 17});
        QTRY_COMPARE(sound.voices().at(0).gains.x, 0.25);
        studio.clickButton("mute");
        QVERIFY(sound.voices().empty() && QSettings().value("sound/muted").toBool());
        const std::int64_t tick = player.frame()->tick;
        QTRY_VERIFY(player.frame()->tick > tick + 5);
        QVERIFY(sound.voices().empty());
        studio.press(Qt::CTRL | Qt::Key_M);
        QCOMPARE(sound.voices().size(), 1U);
        player.pause();
        QVERIFY(sound.voices().empty());
    }

    void aFileIsAddedFromTheInspectorAndADamagedOneIsNamedInPlay() {
        Studio studio;
        const ObjectRef bell = studio.add("Bell", {12, 0, 12}, {});
        studio.give(bell, audioComponent(), {});
        studio.window.session().select(bell);
        const Scratch scratch;
        scratch.write("Gong.wav", "RIFF" + std::string(4000, 'x'));
        QTRY_VERIFY(studio.sees("Add a file for Sound"));
        studio.answerFileDialog([&] { studio.clickControl("Add a file for Sound"); },
                                scratch.path("Gong.wav"));
        const Id sound = studio.actor("Bell").component(audioComponent())->get<Id>("sound");
        QCOMPARE(*studio.project().assets.at(sound), scratch.read("Gong.wav"));
        QSignalSpy reports(&studio.window.session(), &Session::reported);
        studio.window.player().play();
        QVERIFY(QTest::qWaitFor([&] { return !reports.isEmpty(); }, patience));
        QVERIFY(reports.at(0).at(0).toString().startsWith(
            toQt("assets/" + sound.text() + ": The sound cannot be played")));
        studio.window.player().stop();
        QVERIFY(studio.undoesAndRedoes());
    }
};

SANDTABLE_TEST(SoundTest);

} // namespace sandtable

#include "SoundTest.moc"
