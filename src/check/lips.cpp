// Steps and cracks in a floor that are too small to have been meant.
#include "base/errors.hpp"
#include "check/checks.hpp"
#include "level/words.hpp"

#include <map>

namespace solid2d::detail::checker {
namespace {

constexpr double widest_lip = 0.999;
/// Less than this is the rounding of an editor that saves few digits.
constexpr double least_lip = 0.01;
constexpr double hair = 0.001;
constexpr double floor_cosine = 0.5;

struct Lip {
    Finding finding;
    std::size_t more = 0; ///< Other places where the same two things meet so.
};

class LipFinder {
public:
    explicit LipFinder(const CheckContext& context) : context_(context) {}

    void look_at(const Obstacle& piece) {
        if (piece.shape.radius > 0 || (piece.ref.kind == ColliderKind::one_way && piece.ref.side != Direction::up)) {
            return;
        }
        const Ring ring(piece.shape);
        for (std::size_t i = 0; i < ring.normals.size(); ++i) {
            if (-ring.normals[i].y >= floor_cosine) {
                look_past(piece, piece.position + ring.points[i], -1);
                look_past(piece, piece.position + ring.points[(i + 1) % ring.points.size()], 1);
            }
        }
    }

    std::vector<Lip> lips;

private:
    /// A floor that is less than a pixel above or below the point.
    [[nodiscard]] std::optional<Hit> floor_near(Vec2 point) const {
        const std::optional<Hit> hit =
            context_.world.cast_ray(point - Vec2{0, widest_lip}, {0, 2 * widest_lip}).value_or({});
        return hit && hit->time > 0 && -hit->normal.y >= floor_cosine ? hit : std::nullopt;
    }

    /// Each step is seen from its upper side, and each crack from its left.
    void look_past(const Obstacle& piece, Vec2 end, double sign) {
        const std::optional<Hit> own = floor_near(end - Vec2{sign * hair, 0});
        const Aabb headroom{end - Vec2{1, 4}, end + Vec2{1, -3}};
        if (!own || std::abs(own->point.y - end.y) > least_lip || context_.touches(headroom, solids)) {
            return;
        }
        if (const std::optional<Hit> next = floor_near(end + Vec2{sign * hair, 0})) {
            if (const double drop = next->point.y - end.y; drop > least_lip) {
                add(piece, end, own->collider, next->collider,
                    "a step of " + text(std::ceil(drop * 100 - 0.5) / 100) + " px");
            }
        } else if (const Vec2 inside = end + Vec2{least_lip, 0};
                   sign > 0 && !context_.touches({inside, inside + Vec2{0, widest_lip}}, blocking_kinds)) {
            if (const std::optional<Hit> beyond = floor_near(end + Vec2{widest_lip, 0})) {
                add(piece, end, own->collider, beyond->collider, "a crack under 1 px wide");
            }
        }
    }

    void add(const Obstacle& piece, Vec2 at, const Collider& a, const Collider& b, const std::string& what) {
        if (a == b || context_.suppressions.accept(FindingKind::lip, Aabb{at, at}.grown(1))) {
            return;
        }
        const auto type_of = [](const Collider& collider) { return Type{collider.tile, collider.body.index}; };
        const auto [entry, is_new] =
            known_.try_emplace({std::min(type_of(a), type_of(b)), std::max(type_of(a), type_of(b))}, lips.size());
        if (!is_new) {
            ++lips[entry->second].more;
            return;
        }
        const std::string between = a.body || b.body ? "" : format_text(" between tiles {} and {}", a.tile, b.tile);
        lips.push_back({{FindingKind::lip, Severity::warning, at, context_.source_of(context_.space.ref_at(piece, at)),
                         "the floor has " + what + between, "snap the colliders' corners to whole pixels"}});
    }

    using Type = std::pair<std::uint32_t, std::uint32_t>;

    const CheckContext& context_;
    std::map<std::pair<Type, Type>, std::size_t> known_;
};

} // namespace

void find_lips(const CheckContext& context, std::vector<Finding>& out) {
    // A default runner has gravity only for want of evidence, so its level may still be seen from above.
    if (context.top_down || (!context.settings.default_preset.empty() && !context.data.is_seen_from_the_side)) {
        return;
    }
    LipFinder finder(context);
    context.for_each_obstacle(context.map, blocking_kinds, [&](const Obstacle& piece) { finder.look_at(piece); });
    for (Lip& lip : finder.lips) {
        lip.finding.message += lip.more > 0 ? ", here and in " + counted(lip.more, "other place") : "";
        out.push_back(std::move(lip.finding));
    }
}

} // namespace solid2d::detail::checker
