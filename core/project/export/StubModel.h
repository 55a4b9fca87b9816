#pragma once

#include "brain/Library.h"

namespace sandtable {

/// A designer's name, as the languages can spell it. No two beside each other are the same.
struct StubName {
    std::string literal; ///< The name itself, in quotes.
    std::string snake;
    std::string pascal;
};

struct StubPort {
    StubName name;
    ValueType type;
    bool isWritable = false;
};

struct StubNode {
    StubName name;
    std::string comment; ///< One line, which is safe in any comment.
    bool isCondition = false;
    std::vector<StubPort> ports;
};

inline constexpr std::string_view stubNotice =
    "Written by Sandtable's export, which will write it again. Put your own code elsewhere.";

/// As C, C++, C# and TypeScript all read it.
std::string stringLiteral(std::string_view text);

std::string cStubs(const std::vector<StubNode>& nodes);
std::string cppStubs(const std::vector<StubNode>& nodes);
std::string csharpStubs(const std::vector<StubNode>& nodes);
std::string typescriptStubs(const std::vector<StubNode>& nodes);

} // namespace sandtable
