// Preloaded, it counts a process's changes under MISHAP_FOLDER. At number MISHAP_AT it kills the process, with half of
// a write done, or under MISHAP_KIND=full lets no write succeed from then on. It prints "mishap" when that begins.
#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace {

template <typename Function>
Function* real(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

std::string setting(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

bool isDue(const std::string& path) {
    static std::atomic<long> changes;
    if (path.rfind(setting("MISHAP_FOLDER"), 0) != 0 || ++changes < std::stol(setting("MISHAP_AT"))) {
        return false;
    }
    return real<decltype(write)>("write")(STDERR_FILENO, "mishap\n", 7) > 0;
}

void dieUnlessFull() {
    if (setting("MISHAP_KIND") != "full") {
        kill(getpid(), SIGKILL);
    }
}

}  // namespace

extern "C" ssize_t write(int file, const void* bytes, size_t count) {
    static auto* const next = real<decltype(write)>("write");
    std::error_code unnamed;
    if (!isDue(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(file), unnamed))) {
        return next(file, bytes, count);
    }
    next(file, bytes, count / 2);
    dieUnlessFull();
    errno = ENOSPC;
    return -1;
}

extern "C" int rename(const char* from, const char* to) noexcept {
    if (isDue(to)) {
        dieUnlessFull();
    }
    return real<decltype(rename)>("rename")(from, to);
}

extern "C" int unlink(const char* path) noexcept {
    if (isDue(path)) {
        dieUnlessFull();
    }
    return real<decltype(unlink)>("unlink")(path);
}
