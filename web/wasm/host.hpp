// What the core asks of JavaScript while it reads files. web/src/internal/reading.ts is the other end.
#pragma once

#include "wire.hpp"

#include <solid2d/load.hpp>

namespace solid2d::web {

/// The arguments that every call which reads files starts with.
struct Request {
    explicit Request(In& in);

    std::string path;
    FileSource files;
};

/// Hands over a line of output. The answer, if there is one, comes as arguments do.
In tell(std::string_view line);

} // namespace solid2d::web
