// A body's settings as the game gives and reads them.
#pragma once

#include "space/space.hpp"

namespace solid2d::detail {

[[nodiscard]] Result<> check_parent(const Space& space, BodyType type, BodyId parent);
/// `def` has had the change applied.
[[nodiscard]] Result<> check_changed_body(const Space& space, const BodyDef& def, const BodyChange& change);
[[nodiscard]] Result<> check_new_body(const Space& space, const BodyDef& def);
[[nodiscard]] bool needs_extras(const BodyDef& def);
/// Each takes the settings that it has a member of the same name for.
void store_settings(const BodyDef& def, Body& body);
void store_settings(const BodyDef& def, BodyExtras& extras);
/// Without the name, whose copy might allocate, and with the shape as it is stored.
[[nodiscard]] BodyDef nameless_def(const Space& space, std::uint32_t slot);
void apply_change(BodyDef& def, const BodyChange& change);

} // namespace solid2d::detail
