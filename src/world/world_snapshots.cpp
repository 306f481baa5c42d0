// Saving and restoring a world.
#include "world/state.hpp"

namespace solid2d {

using namespace detail;

void World::save(std::vector<std::uint8_t>& out) const {
    write_snapshot(state_->saved_state(), out);
}

std::uint64_t World::hash() const {
    return hash_snapshot(state_->saved_state());
}

Result<> World::restore(std::span<const std::uint8_t> snapshot) {
    if (state_->events.in_callback()) {
        return bad_argument("restore() cannot be called from the collision callback");
    }
    Result<> checked = check_snapshot(state_->saved_state(), snapshot, state_->restoring);
    if (checked) {
        load_snapshot(state_->saved_state(), state_->restoring);
    }
    return checked;
}

} // namespace solid2d
