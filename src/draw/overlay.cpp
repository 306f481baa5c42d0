#include "base/errors.hpp"
#include "draw/area.hpp"
#include "draw/overlay_builder.hpp"
#include "world/inspection.hpp"

#include <array>

namespace solid2d {

using namespace detail;

namespace {

constexpr double mark_screen_size = 5;
constexpr double least_scale = 1e-6;
constexpr double most_scale = 1e6;

OverlayRole role_of(ColliderKind kind) {
    constexpr std::array roles{OverlayRole::inactive, OverlayRole::solid, OverlayRole::one_way, OverlayRole::ladder,
                               OverlayRole::trigger};
    return roles[static_cast<std::size_t>(kind)];
}

OverlayRole role_of(const Body& body) {
    if (body.type == BodyType::static_) {
        return role_of(body.kind);
    }
    constexpr std::array roles{OverlayRole::inactive, OverlayRole::solid,     OverlayRole::kinematic,
                               OverlayRole::dynamic,  OverlayRole::character, OverlayRole::trigger};
    return roles[static_cast<std::size_t>(body.type)];
}

/// The middle of the shape's farthest corner or side in a direction.
Vec2 farthest(const Convex& shape, Vec2 direction) {
    double best = -infinity;
    Aabb ends = Aabb::none();
    for (const Convex& piece : pieces_of(shape)) {
        const Ring ring(piece);
        for (const Vec2 corner : ring.points) {
            const Vec2 point = corner + direction * piece.radius;
            const double reach = dot(point, direction);
            if (reach >= best - eps) {
                ends = reach > best + eps ? Aabb{point, point} : ends.united({point, point});
                best = reach;
            }
        }
    }
    return ends.center();
}

Result<> check(const OverlayOptions& options) {
    if (options.scale < least_scale || !within(options.scale, most_scale)) {
        return out_of_range("scale", options.scale, least_scale, most_scale);
    }
    if (!valid_dt(options.velocity_time)) {
        return out_of_range("velocity_time", options.velocity_time, 0, max_dt);
    }
    for (const Ghost& ghost : options.ghosts) {
        if (!valid_rect(ghost.picture)) {
            return bad_rect("a picture in ghosts", ghost.picture);
        }
    }
    for (const std::vector<Vec2>& route : options.routes) {
        if (Result<> valid = check_all("a route's points", route, max_coordinate); !valid) {
            return valid;
        }
    }
    return !options.view || valid_rect(*options.view) ? Result<>{} : bad_rect("view", *options.view);
}

} // namespace

Overlay::Builder::Builder(Overlay& overlay, const World& world, const OverlayOptions& options)
    : overlay_(overlay), world_(world), space_(space_of(world)), options_(options),
      mark_(mark_screen_size / options.scale),
      // The margin admits marks that reach in from outside, and hides the edges that culling lays bare.
      view_(options.view ? Aabb::of(*options.view).grown(2 * mark_) : whole_world) {}

bool Overlay::Builder::in_view(BodyId body) const {
    return space_.bodies[body.index].bounds().meets(view_);
}

void Overlay::Builder::add_tiles() {
    world_.query_outlines(within_world(view_), overlay_.shapes_, {.bodies = false}).value();
    for (const PlacedShape& tile : overlay_.shapes_) {
        const ColliderKind kind = tile.collider.kind;
        add_shape(ShapeAccess::view(tile.shape), tile.position, {role_of(kind), kind, tile.one_way_direction});
        const TileType& type = space_.tiles(tile.collider.tile_layer.index).at(tile.collider.cell).type;
        const Aabb bounds = Aabb::of(tile.shape.bounds()).moved(tile.position);
        if (kind != ColliderKind::trigger) {
            add_surface_marks(bounds, type.surface, role_of(kind));
        } else if (type.zone) {
            add_zone_marks(bounds, *type.zone);
        }
    }
    flush_edges();
}

void Overlay::Builder::add_body(BodyId body) {
    const Body& found = space_.bodies[body.index];
    add_shape(found.shape, found.position, {role_of(found), found.kind, space_.ref_of(body.index).side});
    add_surface_marks(found.bounds(), surface_of(space_, space_.ref_of(body.index)), role_of(found));
    if (const std::optional<Zone>& zone = space_.extras_of(found).zone; zone && found.type == BodyType::trigger) {
        add_zone_marks(found.bounds(), *zone);
    }
    flush_edges();
}

// Dashed, so that it is not taken for a collider, and through the body's middle unless that swings.
void Overlay::Builder::add_rail(BodyId body) {
    constexpr double most_dashes = 64;
    const Body& found = space_.bodies[body.index];
    const BodyExtras& extras = space_.extras_of(found);
    if (!extras.path || found.is_mover() || found.type == BodyType::static_) {
        return;
    }
    const Vec2 shift = (extras.parent != no_index ? space_.bodies[extras.parent].position : Vec2{}) +
                       (extras.angular_velocity == 0 ? found.shape.bounds().center() : Vec2{});
    const std::vector<Vec2>& points = extras.path->points;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const bool has_leg = i + 1 < points.size() || extras.path->mode == RailMode::loop;
        const Vec2 from = points[i] + shift;
        const Vec2 leg = has_leg ? points[(i + 1) % points.size()] - points[i] : Vec2{};
        if (!Aabb{from, from}.swept(leg).meets(view_)) {
            continue;
        }
        const int dashes = static_cast<int>(smaller(std::ceil(length(leg) / (2 * mark_)), most_dashes));
        for (int dash = 0; dash < dashes; ++dash) {
            add_path({from + leg * ((dash + 0.25) / dashes), from + leg * ((dash + 0.75) / dashes)}, role_of(found));
        }
        const Vec2 across{mark_ / 2, 0};
        const Vec2 down{0, mark_ / 2};
        add_path({from - across, from - down, from + across, from + down, from - across}, role_of(found));
    }
}

void Overlay::Builder::add_body_marks(BodyId body) {
    const Aabb bounds = space_.bodies[body.index].bounds();
    if (options_.baselines) {
        const double y = baseline(world_, body).value();
        add_path({{bounds.min.x - mark_, y}, {bounds.max.x + mark_, y}}, OverlayRole::baseline);
    }
    const Vec2 travel = world_.velocity(body).value() * options_.velocity_time;
    if (options_.velocities && length(travel) > mark_ / 4) {
        add_path({bounds.center(), bounds.center() + travel}, OverlayRole::velocity);
        add_arrowhead(bounds.center() + travel, travel / length(travel), OverlayRole::velocity);
    }
    if (options_.contacts) {
        if (const std::optional<Ground> ground = world_.ground(body).value_or({})) {
            add_contact(foothold_of(body, *ground), ground->normal);
        }
    }
}

void Overlay::Builder::add_collisions() {
    collisions_but(world_, overlay_.collisions_, [this](const Collision& collision) {
        const bool passes = space_.bodies[collision.a.body.index].kind == ColliderKind::trigger ||
                            collision.b.kind == ColliderKind::trigger;
        return passes || !in_view(collision.a.body);
    });
    for (const Collision& collision : overlay_.collisions_) {
        const std::optional<Ground> ground = world_.ground(collision.a.body).value_or({});
        if (!ground || ground->normal != collision.normal) {
            add_contact(collision.point, collision.normal);
        }
    }
}

Vec2 Overlay::Builder::foothold_of(BodyId body, const Ground& ground) const {
    const auto& [normal, other] = ground;
    const Body& found = space_.bodies[body.index];
    // On a ledge it is not under the middle, so a short cast finds it.
    const Filter filter{.mask = found.mask, .ignore = body, .bodies = bool(other.body), .tiles = !other.body};
    const std::optional<Hit> hit =
        world_.cast_shape(space_.shape_of(found), found.position, normal * -0.25, filter).value_or({});
    return hit && dot(hit->normal, normal) > 0.99 ? hit->point : found.position + farthest(found.shape, -normal);
}

void Overlay::Builder::add_contact(Vec2 point, Vec2 normal) {
    const Vec2 out = normal * (mark_ * 0.8);
    const Vec2 across = perpendicular(out);
    add_path({point + out, point + across, point - out, point - across}, OverlayRole::contact, true);
    add_path({point, point + normal * (2 * mark_)}, OverlayRole::contact);
}

void Overlay::Builder::add_ghosts() {
    for (const Ghost& ghost : options_.ghosts) {
        const Aabb box = Aabb::of(ghost.picture);
        if (box.meets(view_)) {
            const Vec2 top_right{box.max.x, box.min.y};
            const Vec2 bottom_left{box.min.x, box.max.y};
            add_path({box.min, top_right, box.max, bottom_left}, OverlayRole::ghost, true);
            add_path({box.min, top_right, box.max, bottom_left, box.min, box.max}, OverlayRole::ghost);
            add_path({top_right, bottom_left}, OverlayRole::ghost);
        }
    }
}

void Overlay::Builder::add_route(std::span<const Vec2> points) {
    if (points.size() < 2 || !Aabb::around(points).meets(view_)) {
        return;
    }
    const std::size_t first = overlay_.points_.size();
    overlay_.points_.insert(overlay_.points_.end(), points.begin(), points.end());
    end_path(first, OverlayRole::route, false);
    add_arrowhead(points.back(), (points.back() - points[points.size() - 2]).normalized(), OverlayRole::route);
}

void Overlay::Builder::add_route_of(BodyId body) {
    const Body& found = space_.bodies[body.index];
    const std::optional<Follower>& follower = space_.extras_of(found).follower;
    if (!follower) {
        return;
    }
    std::vector<Vec2> points{found.position};
    for (std::size_t i = follower->route.size(); i-- > 0;) {
        const auto& step = follower->route[i];
        const Vec2 point = step.to + (step.lift < space_.bodies.size() ? space_.bodies[step.lift].position : Vec2{});
        if (extent(point - points.back()) > min_size) {
            points.push_back(point);
        }
    }
    add_route(points);
}

Result<> Overlay::build(const World& world, const OverlayOptions& options) {
    if (Result<> valid = check(options); !valid) {
        return valid;
    }
    paths_.clear();
    points_.clear();
    Builder builder(*this, world, options);
    world.bodies(bodies_);
    if (options.colliders) {
        std::ranges::for_each(bodies_, [&](BodyId body) { builder.add_rail(body); });
    }
    std::erase_if(bodies_, [&](BodyId body) { return !builder.in_view(body); });
    if (options.colliders) {
        builder.add_tiles();
        for (const BodyId body : bodies_) {
            builder.add_body(body);
        }
    }
    builder.add_ghosts();
    for (const std::vector<Vec2>& route : options.routes) {
        builder.add_route(route);
    }
    for (const BodyId body : bodies_) {
        builder.add_route_of(body);
        builder.add_body_marks(body);
    }
    if (options.contacts) {
        builder.add_collisions();
    }
    return {};
}

} // namespace solid2d
