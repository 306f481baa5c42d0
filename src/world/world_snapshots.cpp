// Saving and restoring a world.
#include "world/state.hpp"

namespace solid2d {

using namespace detail;

void World::save(std::vector<std::uint8_t>& out) const {
    write_snapshot(state_->owners(), out);
}

std::uint64_t World::hash() const {
    return hash_snapshot(state_->owners());
}

Result<> World::restore(std::span<const std::uint8_t> snapshot) {
    if (state_->events.in_callback()) {
        return bad_argument("restore() cannot be called from the collision callback");
    }
    Result<> checked = prepare_restore(state_->owners(), snapshot, {}, state_->restoring);
    if (checked) {
        state_->restore();
    }
    return checked;
}

} // namespace solid2d
