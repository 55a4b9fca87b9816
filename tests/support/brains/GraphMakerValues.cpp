#include "tests/support/brains/GraphMaker.h"

#include <fmt/format.h>

namespace sandtable {

std::string GraphMaker::writableInt() {
    return favoured("key", {"a", "a", "b", "ours", "all", "mine", "taken"});
}

std::string GraphMaker::readableInt() {
    if (m_seesEvent && m_dice.oneIn(2)) {
        return "payload";
    }
    return m_dice.oneIn(4) ? "given" : writableInt();
}

std::string GraphMaker::small() {
    return std::to_string(m_dice.roll(-1, 4));
}

std::string GraphMaker::wholeText() {
    const std::string key = readableInt();
    return m_dice.among(
        {key, key + " % 3", "(" + key + " + 1) % 4", "count(bag)", "bag[" + key + "]"});
}

Value GraphMaker::whole() {
    return m_dice.oneIn(2) ? Value(m_dice.roll(0, 4)) : Binding{wholeText()};
}

Value GraphMaker::real() {
    return m_dice.oneIn(2) ? Value(m_dice.roll(0, 6) / 2.0) : Binding{wholeText()};
}

Value GraphMaker::seconds() {
    return m_dice.oneIn(4) ? Value(Binding{readableInt() + " % 5 / 60"})
                           : m_dice.roll(0, 9) / 120.0;
}

std::string GraphMaker::comparison() {
    std::array sides{m_dice.oneIn(8) ? "level" : readableInt(),
                     m_dice.oneIn(6) ? m_dice.among({"b", "0.5", "1.5"}) : small()};
    if (m_dice.oneIn(4)) {
        std::swap(sides[0], sides[1]);
    }
    return fmt::format("{} {} {}", sides[0], m_dice.among({"<", "<=", ">", ">=", "==", "!="}),
                       sides[1]);
}

std::string GraphMaker::question() {
    switch (m_dice.roll(0, 10)) {
    case 0:
        return m_dice.among({"flag", "not flag", "flag == false", "true", "false"});
    case 1:
        return m_dice.among({"alive(who)", "who == self", "contains(bag, 1)",
                             m_seesEvent ? "sender != self" : "who != nobody"});
    case 2:
        return "not (" + question() + ")";
    case 3:
    case 4: {
        const std::array parts{comparison(), m_dice.among({"and", "and", "or"}), question()};
        return fmt::format("{} {} ({})", parts[0], parts[1], parts[2]);
    }
    default:
        return comparison();
    }
}

} // namespace sandtable
