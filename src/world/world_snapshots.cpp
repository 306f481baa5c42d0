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
    const Result<std::vector<Unmatched>> restored = restore(snapshot, {});
    return restored ? Result<>{} : restored.error();
}

Result<std::vector<Unmatched>> World::restore(std::span<const std::uint8_t> snapshot, const RestoreOptions& options) {
    if (state_->events.in_callback()) {
        return bad_argument("restore() cannot be called from the collision callback");
    }
    if (const Result<> prepared = prepare_restore(state_->owners(), snapshot, options, state_->restoring); !prepared) {
        state_->restoring = {};
        return prepared.error();
    }
    state_->restore();
    return std::move(state_->restoring.unmatched);
}

} // namespace solid2d
