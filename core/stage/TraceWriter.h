#pragma once

#include "base/Files.h"
#include "stage/Log.h"

#include <fstream>

namespace sandtable {

/// Writes a run to a file that the editor follows. Every actor must be watched.
class TraceWriter {
public:
    static Result<TraceWriter> start(const FilePath& file, const Stage& stage);

    /// After each step.
    Result<void> write(const Stage& stage, std::span<const LogLine> log);
    /// After a load.
    void startAfresh() { m_isFresh = true; }

private:
    Result<void> writeLine(const Json& line);

    FilePath m_file;
    std::ofstream m_stream;
    std::map<ActorIndex, Json> m_written; ///< The members that stay.
    bool m_isFresh = true;
};

} // namespace sandtable
