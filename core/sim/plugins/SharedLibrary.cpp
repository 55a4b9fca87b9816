#include "sim/plugins/SharedLibrary.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace sandtable {
namespace {

using OpenedLibrary = tl::expected<std::shared_ptr<void>, std::string>;

#ifdef _WIN32
bool isResident(const FilePath& file) {
    return GetModuleHandleW(file.c_str()) != nullptr;
}

OpenedLibrary openInPlace(const FilePath& file) {
    if (HMODULE library = LoadLibraryW(file.c_str())) {
        return std::shared_ptr<void>(library, [](void* held) { FreeLibrary(HMODULE(held)); });
    }
    return tl::unexpected(std::system_category().message(static_cast<int>(GetLastError())));
}
#else
bool isResident(const FilePath& file) {
    void* const library = dlopen(file.c_str(), RTLD_NOW | RTLD_NOLOAD);
    return library != nullptr && dlclose(library) == 0;
}

OpenedLibrary openInPlace(const FilePath& file) {
    if (void* const library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
        return std::shared_ptr<void>(library, dlclose);
    }
    std::string cause = dlerror();
    if (const std::string prefix = file.string() + ": "; cause.starts_with(prefix)) {
        cause.erase(0, prefix.size());
    }
    return tl::unexpected(cause);
}
#endif

} // namespace

OpenedLibrary openLibrary(const FilePath& file) {
    // The system would look for a bare name in its own folders.
    std::error_code error;
    const FilePath path = absolute(file, error);
    if (!isResident(path)) {
        return openInPlace(path);
    }
    // It knows a library by its path, and much C++ code can never be unloaded. The copy is beside
    // the original so that it finds the same libraries, unless that folder is read-only.
    FilePath copy = path;
    copy.replace_filename('.' + Id::random().text() + libraryEnding);
    if (!copy_file(path, copy, error)) {
        return openInPlace(path);
    }
    OpenedLibrary library = openInPlace(copy);
    remove(copy, error);
    return library;
}

void* findSymbol(void* library, const char* name) {
#ifdef _WIN32
    return reinterpret_cast<void*>(GetProcAddress(HMODULE(library), name));
#else
    return dlsym(library, name);
#endif
}

} // namespace sandtable
