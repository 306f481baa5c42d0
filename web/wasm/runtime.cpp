// Running out of memory, which the standard library would answer by aborting, becomes a JavaScript error.
#include "wire.hpp"

#include <new>

/// Throws through every frame of the module.
IMPORT(outOfMemory) [[noreturn]] void host_out_of_memory();

// With the arguments checked, all that is left for a container to fail at is a size that it cannot hold.
void std::__libcpp_verbose_abort(const char*, ...) { // NOLINT(bugprone-reserved-identifier)
    host_out_of_memory();
}

namespace {

[[gnu::constructor]] void install_new_handler() {
    std::set_new_handler([] { host_out_of_memory(); });
}

} // namespace
