// Small stand-ins for parts of the C and C++ libraries.
#include "wire.hpp"

#include <cstdint>
#include <cstdlib>
#include <new>
#include <string>

/// Throws a JavaScript error through every frame of the module.
IMPORT(outOfMemory) [[noreturn]] void host_out_of_memory();

// The standard library's last words, which would bring in stdio. With the arguments checked, all that is left for it
// to fail at is finding room.
void std::__libcpp_verbose_abort(const char*, ...) { // NOLINT(bugprone-reserved-identifier)
    host_out_of_memory();
}

extern "C" void abort_message(const char*, ...) {
    host_out_of_memory();
}

void* operator new(std::size_t size) {
    void* block = std::malloc(size);
    if (block == nullptr) {
        host_out_of_memory();
    }
    return block;
}

void operator delete(void* block) noexcept {
    std::free(block);
}

/// The start of the block is kept just before the address that is given out.
void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto step = static_cast<std::size_t>(alignment);
    if (size > SIZE_MAX - step) {
        host_out_of_memory();
    }
    auto* block = static_cast<char*>(operator new(size + step));
    auto** given = reinterpret_cast<void**>(block + step - reinterpret_cast<std::uintptr_t>(block) % step);
    given[-1] = block;
    return static_cast<void*>(given);
}

void operator delete(void* given, std::align_val_t /*alignment*/) noexcept {
    std::free(given == nullptr ? nullptr : static_cast<void**>(given)[-1]);
}

// One instruction each, where the C library has long unrolled loops.

extern "C" void* memcpy(void* to, const void* from, std::size_t size) {
    return __builtin_memmove(to, from, size);
}

extern "C" void* memmove(void* to, const void* from, std::size_t size) {
    return __builtin_memmove(to, from, size);
}

extern "C" void* memset(void* to, int byte, std::size_t size) {
    return __builtin_memset(to, byte, size);
}
