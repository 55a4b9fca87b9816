// Runs a folder of conformance scripts through the public API alone: see docs/conformance.md.
#include "sandtable/runtime.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace {

using namespace sandtable::runtime;
namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words split(const std::string& text, char separator) {
    Words words;
    std::istringstream stream(text);
    for (std::string word; std::getline(stream, word, separator);) {
        words.push_back(word);
    }
    return words;
}

Words linesOf(const fs::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    std::string bytes = text.str();
    std::erase(bytes, '\r');
    return split(bytes, '\n');
}

std::string bitsOf(double number) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &number, sizeof(bits));
    std::ostringstream text;
    text << std::hex << std::setw(16) << std::setfill('0') << bits;
    return text.str();
}

double numberOf(const std::string& hex) {
    const std::uint64_t bits = std::stoull(hex, nullptr, 16);
    double number = 0;
    std::memcpy(&number, &bits, sizeof(bits));
    return number;
}

std::string wordFor(Actor actor) {
    return std::to_string(static_cast<st_actor>(actor));
}

std::string wordFor(const Value& value) {
    switch (value.index()) {
    case ST_BOOL:
        return std::get<bool>(value) ? "b:1" : "b:0";
    case ST_INT:
        return "i:" + std::to_string(std::get<std::int32_t>(value));
    case ST_FLOAT:
        return "f:" + bitsOf(std::get<double>(value));
    case ST_VECTOR: {
        const auto [x, y, z] = std::get<Vector>(value);
        return "v:" + bitsOf(x) + ',' + bitsOf(y) + ',' + bitsOf(z);
    }
    case ST_STRING:
        return "s:" + std::get<std::string>(value);
    default:
        return "a:" + wordFor(std::get<Actor>(value));
    }
}

std::string wordFor(const std::vector<Value>& items) {
    std::string word;
    for (const Value& item : items) {
        word += (word.empty() ? "" : ";") + wordFor(item);
    }
    return '[' + word + ']';
}

Actor actorIn(const std::string& word) {
    return Actor{static_cast<st_actor>(std::stoul(word))};
}

Value valueIn(const std::string& word) {
    std::string rest = word.substr(2);
    switch (word.front()) {
    case 'b':
        return rest == "1";
    case 'i':
        return std::stoi(rest);
    case 'f':
        return numberOf(rest);
    case 'v': {
        const Words parts = split(rest, ',');
        return Vector{numberOf(parts.at(0)), numberOf(parts.at(1)), numberOf(parts.at(2))};
    }
    case 's':
        return rest;
    default:
        return actorIn(rest);
    }
}

std::vector<Value> itemsIn(const std::string& word) {
    std::vector<Value> items;
    for (const std::string& item : split(word.substr(1, word.size() - 2), ';')) {
        items.push_back(valueIn(item));
    }
    return items;
}

/// What `read` gives, or nothing if it fails with `result`.
template <class Read>
auto unless(st_result result, const Read& read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const Error& error) {
        if (error.result() != result) {
            throw;
        }
        return std::nullopt;
    }
}

char letterFor(std::int32_t status) {
    return std::string_view("SFR").at(status);
}

class Script {
public:
    explicit Script(const fs::path& file) : m_folder(file.parent_path()) {
        m_setup.level = "";
        m_setup.allowStandIns = true;
        for (const std::string& line : linesOf(file)) {
            if (!line.empty() && line.front() != '#' && !obey(split(line, ' '))) {
                break;
            }
        }
    }

    Words trace;

private:
    Run newRun() const {
        if (!m_bundle) {
            throw std::runtime_error("The script has no bundle.");
        }
        return Run::hosted(*m_bundle, m_setup);
    }
    Run& run() { return m_run ? *m_run : m_run.emplace(newRun()); }

    /// False if the script ends here.
    bool obey(const Words& words) {
        const std::string& command = words.at(0);
        if (command == "bundle") {
            return open(words.at(1));
        }
        if (command == "seed") {
            m_setup.seed = std::stoull(words.at(1));
        } else if (command == "leaf" || command == "reverse") {
            bind(words);
        } else if (command == "show") {
            m_shown.assign(words.begin() + 1, words.end());
        } else if (command == "step") {
            for (int left = std::stoi(words.at(1)); left > 0; --left) {
                step();
            }
        } else if (command == "save") {
            Run loaded = newRun();
            loaded.load(run().save());
            m_run = std::move(loaded);
        } else {
            change(words);
        }
        return true;
    }

    bool open(const std::string& file) {
        try {
            m_bundle = Bundle::open((m_folder / file).string());
        } catch (const Error& error) {
            if (error.result() != ST_ERROR_BUNDLE) {
                throw;
            }
            trace.push_back("refused " + error.path());
        }
        return m_bundle.has_value();
    }

    void bind(const Words& words) {
        const auto noting = [this, name = words.at(1)](const char* what) {
            return [this, name, what](const Call& call) {
                trace.push_back(what + wordFor(call.actor()) + ' ' + name);
            };
        };
        Node& node =
            m_setup.nodes[words.at(1)] = {tickInReverse, noting("start "), noting("stop ")};
        if (words[0] == "leaf") {
            node.tick = [this, words](const Call& call) { return tickLeaf(words, call); };
        }
    }

    static Status tickInReverse(const Call& call) {
        Status status = Status::Success;
        for (std::uint32_t child = call.childCount(); child > 0 && status == Status::Success;) {
            status = call.tickChild(--child);
        }
        return status;
    }

    Status tickLeaf(const Words& words, const Call& call) {
        const std::string& letters = words.at(2);
        const char letter = letters[std::min<std::size_t>(call.tick(), letters.size() - 1)];
        std::string line = "call " + wordFor(call.actor()) + ' ' + words[1] + ' ' + letter;
        if (words.size() > 3) {
            if (const auto value =
                    unless(ST_ERROR_TYPE, [&] { return call.read(words[3].c_str()); })) {
                call.write(words.at(4).c_str(), *value);
                line += ' ' + wordFor(*value);
            } else {
                const std::vector<Value> items = call.readList(words[3].c_str());
                call.writeList(words.at(4).c_str(), items);
                line += ' ' + wordFor(items);
            }
        }
        trace.push_back(line);
        return static_cast<Status>(std::string_view("SFR").find(letter));
    }

    void change(const Words& words) {
        const std::string& command = words[0];
        if (command == "actor") {
            Overrides overrides;
            for (auto word = words.begin() + 2; word < words.end(); ++word) {
                const std::string name = word->substr(0, word->find('='));
                const std::string value = word->substr(name.size() + 1);
                for (const Value& item :
                     value[0] == '[' ? itemsIn(value) : std::vector{valueIn(value)}) {
                    overrides.emplace_back(name, item);
                }
            }
            run().create(words.at(1).c_str(), {}, {}, overrides);
            return;
        }
        const Actor actor = actorIn(words.at(1));
        if (command == "set" && words.at(3).front() == '[') {
            run().setList({words[2].c_str(), actor}, itemsIn(words[3]));
        } else if (command == "set") {
            run().set({words[2].c_str(), actor}, valueIn(words[3]));
        } else if (command == "send") {
            run().send({words.at(2), actor, Actor::Nobody,
                        words.size() > 3 ? valueIn(words[3]) : Value()});
        } else if (command == "swap") {
            run().swapBrain(actor, words.at(2).c_str());
        } else if (command == "destroy") {
            run().destroy(actor);
        } else {
            throw std::runtime_error("There is no command " + command);
        }
    }

    void step() {
        trace.push_back("tick " + std::to_string(run().info().tick));
        run().step();
        for (const st_log_line& line : run().log()) {
            if (*line.code == '\0') {
                trace.push_back("log " + wordFor(Actor{line.actor}) + ' ' + line.text);
            }
        }
        for (const auto& [name, to, from, payload] : run().events()) {
            if (from != Actor::Nobody) {
                trace.push_back("event " + name + ' ' + wordFor(from) + ' ' + wordFor(to) +
                                (payload.index() != ST_NONE ? ' ' + wordFor(payload) : ""));
            }
        }
        for (const Actor actor : run().actors()) {
            std::string line =
                "actor " + wordFor(actor) + ' ' + letterFor(run().info(actor).result);
            for (const std::string& name : m_shown) {
                const auto word =
                    unless(ST_ERROR_NOT_FOUND, [&] { return wordForKey({name.c_str(), actor}); });
                line += word ? ' ' + name + '=' + *word : "";
            }
            trace.push_back(line);
        }
    }

    std::string wordForKey(const Key& key) {
        const std::optional<Value> value = unless(ST_ERROR_TYPE, [&] { return run().get(key); });
        return value ? wordFor(*value) : wordFor(run().getList(key));
    }

    fs::path m_folder;
    std::optional<Bundle> m_bundle;
    Setup m_setup;
    std::optional<Run> m_run;
    Words m_shown;
};

/// Empty if it passes.
std::string faultOf(const fs::path& script, bool records) {
    const fs::path file = fs::path(script).replace_extension(".trace");
    const Words actual = Script(script).trace;
    if (records) {
        std::ofstream stream(file, std::ios::binary);
        for (const std::string& line : actual) {
            stream << line << '\n';
        }
    }
    const Words expected = linesOf(file);
    const auto [given, wanted] = std::ranges::mismatch(actual, expected);
    if (given == actual.end() && wanted == expected.end()) {
        return actual.empty() ? "it prints nothing" : "";
    }
    return "line " + std::to_string(given - actual.begin() + 1) + " is \"" +
           (given != actual.end() ? *given : "") + "\", but should be \"" +
           (wanted != expected.end() ? *wanted : "") + '"';
}

int runFolder(const fs::path& folder, bool records) {
    int passed = 0;
    int failed = 0;
    for (const fs::path& script : fs::directory_iterator(folder)) {
        if (script.extension() != ".script") {
            continue;
        }
        std::string fault;
        try {
            fault = faultOf(script, records);
        } catch (const std::exception& error) {
            fault = error.what();
        }
        ++(fault.empty() ? passed : failed);
        if (!fault.empty()) {
            std::cerr << script.string() << ": " << fault << '\n';
        }
    }
    std::cout << passed << " scripts passed, and " << failed << " failed.\n";
    return passed > 0 && failed == 0 ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
    const bool records = argc == 3 && std::string_view(argv[1]) == "--record";
    if (argc != 2 && !records) {
        std::cerr << "Usage: sandtable-conformance [--record] FOLDER\n";
        return 2;
    }
    try {
        return runFolder(argv[argc - 1], records);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
