// What the core holds of a body's user data, and so what is in snapshots and in the hash.
#pragma once

#include "values.hpp"

namespace solid2d::python {

/// A positive whole number is `whole`, as in C++. Any other number, text or flag is `value`. An object is neither.
struct StoredUserData {
    std::uint64_t whole = 0;
    std::optional<Property> value{};

    friend bool operator==(const StoredUserData&, const StoredUserData&) = default;
};

/// It runs no Python code.
StoredUserData stored_form_of(nb::handle user_data);
nb::object to_python(const StoredUserData& stored);

} // namespace solid2d::python
