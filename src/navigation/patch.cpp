#include "navigation/patch.hpp"

#include "base/errors.hpp"

namespace solid2d::detail::navigation {
namespace {

Aabb bounds_of(std::span<const GrownFace> polygon) {
    Aabb bounds = Aabb::none();
    for (const GrownFace& face : polygon) {
        bounds = bounds.united({face.start, face.start});
    }
    return bounds;
}

/// Leaves the part of a convex outline that is more than `grazing_depth` under the face.
void clip(std::vector<Vec2>& points, const GrownFace& face, std::vector<Vec2>& scratch) {
    scratch.clear();
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 from = points[i];
        const Vec2 to = points[i + 1 == points.size() ? 0 : i + 1];
        const double a = face.height_of(from) + grazing_depth;
        const double b = face.height_of(to) + grazing_depth;
        if (a < 0) {
            scratch.push_back(from);
        }
        if ((a < 0) != (b < 0)) {
            scratch.push_back(from + (to - from) * (a / (a - b)));
        }
    }
    points.swap(scratch);
}

/// Calls `visit(face, its length)`.
void for_each_edge(std::span<const GrownFace> polygon, auto&& visit) {
    for (const GrownFace* face = &polygon.back(); const GrownFace& next : polygon) {
        visit(*face, dot(next.start - face->start, perpendicular(face->normal)));
        face = &next;
    }
}

/// For a corner on the outline of another polygon: whether the two overlap there, and together do not stand out.
bool flattens(std::span<const GrownFace> polygon, const Corner& corner) {
    constexpr double slight = 1e-9;
    bool in_sinks = true;
    bool out_sinks = true;
    bool in_continues = false;
    bool out_continues = false;
    for_each_edge(polygon, [&](const GrownFace& face, double size) {
        if (face.height_of(corner.at) < -standing_depth) {
            return;
        }
        const Vec2 tangent = perpendicular(face.normal);
        const double along = dot(corner.at - face.start, tangent);
        const bool goes_back = along > eps;
        const bool goes_on = along < size - eps;
        in_sinks = in_sinks && dot(corner.in, face.normal) > slight;
        out_sinks = out_sinks && dot(corner.out, face.normal) < -slight;
        in_continues = in_continues || (goes_on && (goes_back || extent(corner.in - tangent) < slight));
        out_continues = out_continues || (goes_back && (goes_on || extent(corner.out - tangent) < slight));
    });
    return (out_sinks && in_continues) || (in_sinks && out_continues);
}

} // namespace

Patch::Patch(const Aabb& square, GrownPolygons polygons) : square_(square), polygons_(std::move(polygons)) {
    find_blockers();
    for (const Blocker& blocker : blockers) {
        find_corners(blocker.faces);
    }
}

void Patch::find_blockers() {
    // Wider than the square, so that no line slips between the two parts of a wall.
    const Aabb window = square_.grown(eps / 16);
    std::vector<Vec2> outline;
    std::vector<Vec2> scratch;
    // Each cut adds at most one point, so the spans stay valid.
    const bool only_boxes = polygons_.faces.size() == 4 * polygons_.size();
    points_.reserve(only_boxes ? 0 : 2 * polygons_.faces.size() + 4 * polygons_.size());
    for (std::size_t i = 0; i < polygons_.size(); ++i) {
        const std::span<const GrownFace> faces = polygons_[i];
        const Aabb whole = bounds_of(faces).grown(-grazing_depth);
        if (!whole.meets(window)) {
            continue;
        }
        const Aabb box{highest(whole.min, window.min), lowest(whole.max, window.max)};
        if (faces.size() == 4) {
            blockers.push_back({box, {}, faces});
            continue;
        }
        outline = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
        for (const GrownFace& face : faces) {
            if (face.normal.x != 0 && face.normal.y != 0) {
                clip(outline, face, scratch);
            }
        }
        if (!outline.empty()) {
            points_.insert(points_.end(), outline.begin(), outline.end());
            blockers.push_back({Aabb::around(outline), std::span(points_).last(outline.size()), faces});
        }
    }
}

void Patch::find_corners(std::span<const GrownFace> polygon) {
    const std::size_t count = polygon.size();
    const auto before = [count](std::size_t i) { return (i + count - 1) % count; };
    const auto is_point = [&](std::size_t i) {
        return extent(polygon[(i + 1) % count].start - polygon[i].start) < eps;
    };
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 at = polygon[i].start;
        if (!square_has(square_, at) || is_point(i) || !within(at, max_coordinate)) {
            continue;
        }
        std::size_t last = before(i);
        while (is_point(last)) {
            last = before(last);
        }
        const Vec2 in = perpendicular(polygon[last].normal);
        const Vec2 out = perpendicular(polygon[i].normal);
        const Vec2 middle = in + out + perpendicular(in - out);
        const Corner corner{at, in, out, middle / length(middle)};
        if (!is_covered(corner, polygon)) {
            corners.push_back(corner);
        }
    }
}

bool Patch::is_covered(const Corner& corner, std::span<const GrownFace> own) const {
    const Aabb spot = Aabb{corner.at, corner.at}.grown(min_size);
    return std::ranges::any_of(blockers, [&](const Blocker& other) {
        if (other.faces.data() == own.data() || !other.bounds.meets(spot)) {
            return false;
        }
        const double height = highest_face(other.faces, corner.at).height_of(corner.at);
        return height < -standing_depth || (height <= standing_depth && flattens(other.faces, corner));
    });
}

bool Patch::Blocker::is_cut(Vec2 from, Vec2 to) const {
    double left = 0;
    double right = 0;
    for (const Vec2 point : points) {
        const double side = cross(to - from, point - from);
        left = smaller(left, side);
        right = larger(right, side);
    }
    if (smaller(-left, right) <= 0) {
        return false;
    }
    double height = -infinity;
    for (const GrownFace& face : faces) {
        height = larger(height, smaller(face.height_of(from), face.height_of(to)));
    }
    return height < -grazing_depth;
}

const GrownFace& Patch::highest_face(std::span<const GrownFace> faces, Vec2 point) {
    return *std::ranges::max_element(faces, {}, [point](const GrownFace& face) { return face.height_of(point); });
}

bool Patch::has_room_at(Vec2 point) const {
    return square_has(square_, point) && within(point, max_coordinate) && face_over(point) == nullptr;
}

void Patch::find_nooks() {
    nooks_.emplace();
    const auto keep = [this](Vec2 point) {
        if (has_room_at(point)) {
            nooks_->push_back(point);
        }
    };
    for (auto a = blockers.begin(); a != blockers.end(); ++a) {
        for_each_edge(a->faces, [&](const GrownFace& face, double size) {
            keep(face.start);
            const Vec2 tangent = perpendicular(face.normal);
            for (auto b = a + 1; b != blockers.end(); ++b) {
                if (!a->bounds.grown(min_size).meets(b->bounds)) {
                    continue;
                }
                for_each_edge(b->faces, [&](const GrownFace& other, double other_size) {
                    const double closing = -dot(other.normal, tangent);
                    const double along = std::abs(closing) > parallel ? other.height_of(face.start) / closing : -1;
                    const Vec2 crossing = face.start + tangent * along;
                    if (between(along, 0, size) &&
                        between(dot(crossing - other.start, perpendicular(other.normal)), 0, other_size)) {
                        keep(crossing);
                    }
                });
            }
        });
    }
}

void Patch::add_places_near(Vec2 point, std::vector<Vec2>& out) {
    if (!nooks_) {
        find_nooks();
    }
    out.insert(out.end(), nooks_->begin(), nooks_->end());
    for (const Blocker& blocker : blockers) {
        for_each_edge(blocker.faces, [&](const GrownFace& face, double size) {
            const Vec2 tangent = perpendicular(face.normal);
            const double along = dot(point - face.start, tangent);
            if (const Vec2 foot = face.start + tangent * along;
                between(along, 0, size) && face.height_of(point) < 0 && has_room_at(foot)) {
                out.push_back(foot);
            }
        });
    }
}

} // namespace solid2d::detail::navigation
