// Runs an export with Sandtable's own crowd and physics, and tells what the actors sense. The hash
// at the end is the one that `sandtable run` prints.
//
//     whole-world stealth.json 600
#include <sandtable/runtime.h>

#include <iomanip>
#include <iostream>

namespace st = sandtable::runtime;

int main(int argc, char** argv) {
    try {
        st::Setup setup;
        setup.allowStandIns = true;
        st::Run run = st::Run::world(st::Bundle::open(argc > 1 ? argv[1] : "stealth.json"), setup);
        for (const std::string& name : run.unbound()) {
            std::cout << name << " runs its stand-in.\n";
        }
        const int ticks = argc > 2 ? std::stoi(argv[2]) : 600;
        for (int tick = 0; tick < ticks; ++tick) {
            run.step();
            for (const st::Event& event : run.events()) {
                if (event.name == "Seen" || event.name == "Told") {
                    const auto place = std::get<st::Vector>(event.payload);
                    std::cout << tick << ": " << run.info(event.actor).name << ", " << event.name
                              << " at " << place.x << ", " << place.z << '\n';
                }
            }
        }
        std::cout << std::hex << std::setw(16) << std::setfill('0') << run.hash() << '\n';
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
