#include "bundle/looks/RenderMaterial.h"
#include "tests/bench/Canvases.h"
#include "tests/support/Rooms.h"
#include "widgets/scene3d/render/RenderThread.h"

#include <QEventLoop>

#include <fmt/format.h>

#include <iostream>

namespace sandtable {
namespace {

StylePointer usualStyle() {
    Style style{Fields(renderMaterialDescriptor())};
    for (const RenderPass& pass : renderPasses()) {
        if (pass.isUsual) {
            style.passes.push_back(&pass);
        }
    }
    return std::make_shared<const Style>(std::move(style));
}

/// Walkers in sunlit rooms, one to every 6.5 square metres, seen at 1280 x 720.
class Crowded {
public:
    Crowded(int side, double distance, bool isInstanced) {
        const StylePointer style = usualStyle();
        const Vec3 focus = atHeight(Vec2(distance < side ? 32.0 : side / 2.0), 0);
        const Quat turn = turnedBy(90, -60);
        m_shot = {.camera = {{focus - (turn * Vec3(distance, 0, 0)), turn}, {1280, 720}},
                  .focus = focus,
                  .bounds = {Vec3(0.0), Vec3(side, 3, side)},
                  .ground = {makeRooms(side),
                             {{Id("floor"), {style, style}}, {Id("wall"), {style, style}}}},
                  .lamps = {{.place = {.rotation = turnedBy(30, -50)}}},
                  .sky = {Qt::black, Qt::black, Qt::black, {}, Vec3(0.5), Vec3(0.2)},
                  .isDraft = true};
        SplitMix64 random(3);
        const auto walkers = static_cast<int>(10'000 * std::pow(side / 256.0, 2));
        for (int walker = 0; walker < walkers; ++walker) {
            if (m_shot.models.empty() || !isInstanced) {
                m_shot.models.push_back({.form = Form::Character, .styles = {style}});
            }
            m_shot.models.back().instances.push_back(
                {{randomOpenPoint(m_shot.ground.terrain, random) + Vec3(0, 0.9, 0)},
                 {0.7, 1.8, 0.7},
                 0xff0000});
        }
    }

    /// All of them move, so the shadows are drawn again.
    Rendered draw() {
        m_step = -m_step;
        for (Model& model : m_shot.models) {
            for (Instance& walker : model.instances) {
                walker.place.position.x += m_step;
            }
        }
        Rendered result;
        QEventLoop loop;
        m_thread.render(m_shot, [&](const Rendered& rendered) {
            result = rendered;
            loop.quit();
        });
        loop.exec();
        return result;
    }

    std::string check() {
        const Rendered rendered = draw();
        int red = 0;
        for (int y = 0; y < rendered.image.height(); ++y) {
            for (int x = 0; x < rendered.image.width(); ++x) {
                red +=
                    qRed(rendered.image.pixel(x, y)) > (2 * qBlue(rendered.image.pixel(x, y))) + 60
                        ? 1
                        : 0;
            }
        }
        if (red < 1000 || !rendered.trouble.isEmpty()) {
            throw std::runtime_error("scene: no walkers were drawn. " +
                                     rendered.trouble.toStdString());
        }
        return fmt::format("{} draw calls of {} triangles", rendered.drawCalls, rendered.triangles);
    }

private:
    std::shared_ptr<QApplication> m_application = offscreenApplication();
    Shot m_shot;
    RenderThread m_thread;
    double m_step = 0.05;
};

struct CrowdPair {
    std::unique_ptr<Crowded> ours;
    std::unique_ptr<Crowded> baseline;
};

Comparison compareCrowds(const std::string& name, const std::function<CrowdPair()>& make) {
    const auto pair = std::make_shared<CrowdPair>();
    return {.name = name,
            .ours = [pair] { pair->ours->draw(); },
            .baseline = [pair] { pair->baseline->draw(); },
            .check =
                [=] {
                    *pair = make();
                    return pair->ours->check() + " against " + pair->baseline->check();
                }};
}

} // namespace

std::vector<Comparison> sceneComparisons() {
    // Qt's offscreen platform gets OpenGL from an X display.
    if (qEnvironmentVariableIsEmpty("DISPLAY")) {
        std::cerr << "There is no X display, so the 3D view is not measured. Use xvfb-run.\n";
        return {};
    }
    return {compareCrowds("scene_crowd",
                          [] {
                              return CrowdPair{std::make_unique<Crowded>(256, 400, true),
                                               std::make_unique<Crowded>(256, 400, false)};
                          }),
            compareCrowds("scene_culling", [] {
                return CrowdPair{std::make_unique<Crowded>(256, 40, true),
                                 std::make_unique<Crowded>(64, 40, true)};
            })};
}

} // namespace sandtable
