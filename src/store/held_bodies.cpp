// Dynamic bodies that a character holds, by being their parent.
#include "movement/contact_response.hpp"
#include "store/body_store.hpp"

namespace solid2d::detail {

void BodyStore::set_parent(std::uint32_t slot, std::uint32_t parent) {
    edit(slot, [&](Body& body) {
        if (body.holder != no_index) {
            // Its own velocity is zero, unless the game has thrown it before letting go.
            const Vec2 momentum = Axes(space_.up).side * runner_of(body.holder).momentum;
            body.velocity = limited_speed(body.velocity + space_.bodies[body.holder].velocity + momentum);
        }
        BodyExtras& extras = edit_extras(body);
        extras.parent = parent;
        extras.has_target = false;
        extras.anchor = parent == no_index ? Vec2{} : body.position - space_.bodies[parent].position;
        if (parent != no_index && body.type == BodyType::dynamic) {
            body.velocity = {};
        }
    });
}

void BodyStore::let_go_of_all(std::uint32_t holder) {
    for (std::size_t next = 0; next < children_of(holder).size();) {
        if (const std::uint32_t child = children_of(holder)[next].slot; space_.bodies[child].holder != no_index) {
            set_parent(child, no_index);
        } else {
            ++next;
        }
    }
}

void BodyStore::place_held(std::uint32_t holder) {
    for (const auto& [child, anchor] : children_of(holder)) {
        if (space_.bodies[child].holder != no_index) {
            space_.place(child, in_range(space_.bodies[holder].position + anchor));
        }
    }
}

void BodyStore::update_loads() {
    if (restoring_) {
        return;
    }
    stale_loads_.for_each([this](std::uint32_t holder) {
        stale_loads_.set(holder, false);
        loads_.erase(holder);
        if (holder >= space_.bodies.size()) {
            return;
        }
        Body& body = space_.bodies[holder];
        std::vector<Piece> pieces;
        for (const auto& [child, anchor] : children_of(holder)) {
            if (space_.bodies[child].holder == no_index) {
                continue;
            }
            for (Piece& piece : space_.shape_of(space_.bodies[child]).pieces()) {
                std::ranges::for_each(piece.points, [offset = anchor](Vec2& point) { point += offset; });
                pieces.push_back(std::move(piece));
            }
        }
        body.holds = !pieces.empty() && body.type == BodyType::character;
        if (body.holds) {
            std::ranges::copy(space_.shape_of(body).pieces(), std::back_inserter(pieces));
            const Shape whole = ShapeAccess::from_pieces(pieces);
            // It is not valid only if something is held millions of pixels away.
            const Shape shape = ShapeAccess::valid(whole) ? whole : space_.shape_of(body);
            loads_[holder] = {shape, ShapeAccess::view(shape)};
        }
    });
}

} // namespace solid2d::detail
