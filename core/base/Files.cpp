#include "base/Files.h"

#include "base/FileSteps.h"
#include "base/Limits.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <fstream>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace sandtable {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Problem> fileFailure(const FilePath& path, std::string code, std::string message) {
    return failure({.code = std::move(code), .message = std::move(message), .file = toUtf8(path)});
}

tl::unexpected<Problem> writeFailure(const FilePath& path, std::string_view cause) {
    return fileFailure(path, "file.unwritable", fmt::format("Cannot write the file: {}.", cause));
}

std::error_code lastSystemError() {
    return {errno, std::generic_category()};
}

std::error_code writeAndFlush(const FilePath& path, std::string_view bytes) {
#ifdef _WIN32
    std::FILE* file = _wfopen(path.c_str(), L"wb");
    const auto flushToDisk = [&] { return _commit(_fileno(file)); };
#else
    std::FILE* file = std::fopen(path.c_str(), "wb");
    const auto flushToDisk = [&] { return fsync(fileno(file)); };
#endif
    if (file == nullptr) {
        return lastSystemError();
    }
    std::error_code error;
    if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() ||
        std::fflush(file) != 0 || flushToDisk() != 0) {
        error = lastSystemError();
    }
    if (std::fclose(file) != 0 && !error) {
        error = lastSystemError();
    }
    return error;
}

/// New contents that wait beside their target, and vanish unless committed.
class StagedFile {
public:
    StagedFile() = default;
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile() {
        std::error_code ignored;
        fs::remove(m_temporary, ignored);
    }

    Result<void> write(const FilePath& path, std::string_view bytes) {
        return placeToWrite(path).and_then([&](const FilePath& target) {
            m_target = target;
            m_temporary = m_target.parent_path() / fmt::format(".{}.tmp", Id::random().text());
            return stageFile(path, m_temporary, bytes);
        });
    }

    Result<void> commit() {
        std::error_code error;
        fs::rename(m_temporary, m_target, error);
        flushFolder(m_target.parent_path());
        return error ? writeFailure(m_target, error.message()) : Result<void>();
    }

private:
    FilePath m_target;
    FilePath m_temporary;
};

} // namespace

FilePath pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string toUtf8(const FilePath& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Result<std::string> readFile(const FilePath& path) {
    const auto unreadable = [&](const std::string& cause) {
        return fileFailure(path, "file.unreadable",
                           fmt::format("Cannot read the file: {}.", cause));
    };
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        return fileFailure(path, "file.missing", "There is no such file or folder.");
    }
    if (!error && !fs::is_regular_file(status)) {
        return unreadable("it is a folder or a device");
    }
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        return unreadable(error.message());
    }
    if (size > limits::fileBytes) {
        return fileFailure(
            path, "limit.file_size",
            fmt::format("The file is larger than the limit of {} MiB.", limits::fileBytes >> 20U));
    }
    std::ifstream stream(path, std::ios::binary);
    std::string bytes(size, '\0');
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        return unreadable(lastSystemError().message());
    }
    return bytes;
}

Result<FilePath> placeToWrite(const FilePath& path) {
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (!fs::exists(old)) {
        return path;
    }
    // A rename would replace a device, a link or a locked file without complaint.
    if (!fs::is_regular_file(old)) {
        return writeFailure(path, "it is a folder or a device");
    }
    if ((old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        return writeFailure(path, "it is read-only");
    }
    return fs::canonical(path, error);
}

Result<void> stageFile(const FilePath& path, const FilePath& staged, std::string_view bytes) {
    if (bytes.size() > limits::fileBytes) {
        return writeFailure(
            path, fmt::format("it would be past the limit of {} MiB", limits::fileBytes >> 20U));
    }
    std::error_code error;
    fs::create_directories(staged.parent_path(), error);
    if (error && staged.has_parent_path()) {
        return writeFailure(path, error.message());
    }
    // If it were a link, writing would go to wherever that leads.
    fs::remove(staged, error);
    if (const std::error_code failed = writeAndFlush(staged, bytes)) {
        return writeFailure(path, failed.message());
    }
    if (const fs::file_status old = fs::status(path, error); fs::is_regular_file(old)) {
        fs::permissions(staged, old.permissions(), error);
    }
    return {};
}

#ifdef _WIN32

void flushFolder(const FilePath& /*folder*/) {}
FolderLock::FolderLock(const FilePath& folder) : m_folder(folder.empty() ? "." : folder) {}
FolderLock::~FolderLock() = default;

#else

void flushFolder(const FilePath& folder) {
    const int descriptor =
        open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

FolderLock::FolderLock(const FilePath& folder)
    : m_folder(folder.empty() ? "." : folder),
      m_descriptor(open(m_folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    while (m_descriptor >= 0 && flock(m_descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
}

FolderLock::~FolderLock() {
    if (m_descriptor >= 0) {
        // Closing is not enough if a child process has a copy of the descriptor.
        flock(m_descriptor, LOCK_UN);
        close(m_descriptor);
    }
}

#endif

Result<void> writeFiles(const std::map<FilePath, std::string>& files) {
    std::vector<StagedFile> staged(files.size());
    auto next = staged.begin();
    for (const auto& [path, bytes] : files) {
        if (Result<void> written = (next++)->write(path, bytes); !written) {
            return written;
        }
    }
    for (StagedFile& file : staged) {
        if (Result<void> committed = file.commit(); !committed) {
            return committed;
        }
    }
    return {};
}

Result<void> writeFile(const FilePath& path, std::string bytes) {
    std::map<FilePath, std::string> files;
    files.emplace(path, std::move(bytes));
    return writeFiles(files);
}

} // namespace sandtable
