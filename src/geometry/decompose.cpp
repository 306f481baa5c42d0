// A line sweeps across the outline, and the spans between pairs of edges grow into pieces for as long as they stay
// convex. Unlike ear clipping this needs no special case for outlines that cross or touch themselves, which
// hand-drawn ones do.
#include "geometry/decompose.hpp"

#include "base/errors.hpp"
#include "geometry/convex.hpp"

#include <utility>

namespace solid2d::detail {
namespace {

/// Points closer than this are one, and a corner that sticks out by less is none.
constexpr double weld = eps / 4;
/// Limits that keep the worst outline within about a third of a second and 30 MB.
constexpr std::size_t max_sweep_work = 30'000'000;
constexpr std::size_t max_pieces = 100'000;

bool is_corner(Vec2 before, Vec2 point, Vec2 after) {
    const double longest = std::max({length(after - before), length(point - before), length(after - point)});
    return std::abs(cross(point - before, after - point)) > weld * longest;
}

/// The outline without repeated and collinear points, clockwise on the screen.
std::vector<Vec2> corners_of(std::span<const Vec2> points) {
    std::vector<Vec2> kept;
    for (const Vec2 point : points) {
        while (kept.size() >= 2 && !is_corner(kept[kept.size() - 2], kept.back(), point)) {
            kept.pop_back();
        }
        kept.push_back(point);
    }
    while (kept.size() >= 3) {
        if (!is_corner(kept[kept.size() - 2], kept.back(), kept[0])) {
            kept.pop_back();
        } else if (!is_corner(kept.back(), kept[0], kept[1])) {
            kept.erase(kept.begin());
        } else {
            break;
        }
    }
    double area = 0;
    for (std::size_t i = 2; i < kept.size(); ++i) {
        area += cross(kept[i - 1] - kept[0], kept[i] - kept[0]);
    }
    if (area < 0) {
        std::ranges::reverse(kept);
    }
    return kept;
}

/// Whether an upright line meets more edges, on average, than a level one.
bool busier_across(std::span<const Vec2> points) {
    const Vec2 size = Aabb::around(points).size();
    Vec2 travelled;
    Vec2 last = points.back();
    for (const Vec2 point : points) {
        travelled += highest(point - last, last - point);
        last = point;
    }
    // Upright cuts are preferred: level ones would give a one-way polygon floors inside it.
    return travelled.x * size.y > 8 * travelled.y * size.x;
}

void transpose(std::vector<Vec2>& points) {
    for (Vec2& point : points) {
        std::swap(point.x, point.y);
    }
}

struct Side {
    Vec2 left;
    Vec2 right;
    double slope = 0;
    double key = 0; ///< Its y just past the sweep line.

    [[nodiscard]] Vec2 at(double x) const {
        return x <= left.x ? left : x >= right.x ? right : Vec2{x, left.y + (x - left.x) * slope};
    }
};

/// A piece that is still growing to the right, between two sides.
struct Strip {
    const Side* top = nullptr;
    const Side* bottom = nullptr;
    std::vector<Vec2> upper;
    std::vector<Vec2> lower;
};

class Sweep {
public:
    Sweep(std::span<const Vec2> points, bool transposed) : transposed_(transposed) {
        Vec2 last = points.back();
        for (const Vec2 point : points) {
            if (point.x != last.x) {
                const auto [left, right] = point.x < last.x ? std::pair(point, last) : std::pair(last, point);
                sides_.push_back({left, right, (right.y - left.y) / (right.x - left.x)});
            }
            last = point;
        }
        std::ranges::sort(sides_, {},
                          [](const Side& s) { return std::array{s.left.x, s.left.y, s.right.x, s.right.y}; });
    }

    Result<std::vector<Piece>> run() {
        for (double x = sides_[0].left.x; x < infinity; x = next_stop(x)) {
            update_crossed(x);
            update_strips(x);
            if (work_ > max_sweep_work || pieces_.size() > max_pieces) {
                return bad_argument("polygon is past the limit of how often an outline may cross or fold over "
                                    "itself: split it into simpler ones");
            }
        }
        return std::move(pieces_);
    }

private:
    /// Brings the sides under the sweep line up to date, from top to bottom.
    void update_crossed(double x) {
        for (; started_ < sides_.size() && sides_[started_].left.x <= x + weld; ++started_) {
            crossed_.push_back(&sides_[started_]);
        }
        std::erase_if(crossed_, [&](const Side* side) { return side->right.x <= x + weld; });
        // An insertion sort, since they are nearly in order already.
        for (std::size_t i = 0; i < crossed_.size(); ++i) {
            crossed_[i]->key = crossed_[i]->at(x + weld).y;
            for (std::size_t j = i; j > 0 && above(*crossed_[j], *crossed_[j - 1]); --j, ++work_) {
                std::swap(crossed_[j], crossed_[j - 1]);
            }
        }
        work_ += crossed_.size();
    }

    static bool above(const Side& a, const Side& b) {
        return std::abs(a.key - b.key) > weld ? a.key < b.key : a.slope < b.slope;
    }

    /// The next x at which a side starts, ends or crosses its neighbour.
    [[nodiscard]] double next_stop(double x) const {
        double next = started_ < sides_.size() ? sides_[started_].left.x : infinity;
        for (std::size_t i = 0; i < crossed_.size(); ++i) {
            next = smaller(next, crossed_[i]->right.x);
            if (i > 0 && crossed_[i - 1]->slope > crossed_[i]->slope) {
                const double closing = crossed_[i - 1]->slope - crossed_[i]->slope;
                const double crossing = x + weld + (crossed_[i]->key - crossed_[i - 1]->key) / closing;
                // Sides that meet at their common end do not cross, whatever rounding says.
                next = crossed_[i]->right == crossed_[i - 1]->right ? next : smaller(next, crossing);
            }
        }
        return next;
    }

    /// Both lists run from top to bottom, so one pass matches each span with the strip that it may continue.
    void update_strips(double x) {
        next_strips_.clear();
        std::size_t old = 0;
        for (std::size_t i = 0; i + 1 < crossed_.size(); i += 2) {
            const Side* top = crossed_[i];
            const Side* bottom = crossed_[i + 1];
            const auto same = [&] { return strips_[old].top == top && strips_[old].bottom == bottom; };
            while (old < strips_.size() && !same() && strips_[old].top->at(x).y < top->at(x).y - weld) {
                close(strips_[old++], x);
            }
            if (old < strips_.size() && (same() || extend(strips_[old], top, bottom, x))) {
                next_strips_.push_back(std::move(strips_[old++]));
            } else {
                next_strips_.push_back({top, bottom, {top->at(x)}, {bottom->at(x)}});
            }
        }
        for (; old < strips_.size(); ++old) {
            close(strips_[old], x);
        }
        strips_.swap(next_strips_);
    }

    static bool extend(Strip& strip, const Side* top, const Side* bottom, double x) {
        const bool joins = strip.top->at(x) == top->at(x) && strip.bottom->at(x) == bottom->at(x);
        const bool convex = top->slope >= strip.top->slope && bottom->slope <= strip.bottom->slope;
        if (!joins || !convex || strip.upper.size() + strip.lower.size() + 4 > max_piece_points) {
            return false;
        }
        if (std::exchange(strip.top, top) != top) {
            strip.upper.push_back(top->at(x));
        }
        if (std::exchange(strip.bottom, bottom) != bottom) {
            strip.lower.push_back(bottom->at(x));
        }
        return true;
    }

    void close(Strip& strip, double x) {
        std::vector<Vec2>& ring = strip.upper;
        ring.push_back(strip.top->at(x));
        ring.push_back(strip.bottom->at(x));
        ring.insert(ring.end(), strip.lower.rbegin(), strip.lower.rend());
        if (transposed_) {
            transpose(ring);
        }
        std::vector<Vec2> corners = corners_of(ring);
        // Anything else is a sliver of rounding, far too thin for a body or a ray to enter.
        if (is_convex(corners)) {
            pieces_.push_back({std::move(corners), 0});
        }
    }

    bool transposed_;
    std::vector<Side> sides_;
    std::size_t started_ = 0;
    std::size_t work_ = 0;
    std::vector<Side*> crossed_;
    std::vector<Strip> strips_;
    std::vector<Strip> next_strips_;
    std::vector<Piece> pieces_;
};

} // namespace

bool is_convex(std::span<const Vec2> points) {
    const std::size_t count = points.size();
    int half_turns = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 in = points[(i + 1) % count] - points[i];
        const Vec2 out = points[(i + 2) % count] - points[(i + 1) % count];
        if (!(cross(in, out) > 0) || extent(in) < weld / 2) {
            return false;
        }
        half_turns += static_cast<int>(in_first_half(in) != in_first_half(out));
    }
    return half_turns == 2;
}

Result<std::vector<Piece>> decompose(std::span<const Vec2> points) {
    std::vector<Vec2> corners = corners_of(points);
    if (corners.size() < 3) {
        return std::vector<Piece>{};
    }
    if (corners.size() <= max_piece_points && is_convex(corners)) {
        return std::vector<Piece>{{std::move(corners), 0}};
    }
    const bool transposed = busier_across(corners);
    if (transposed) {
        transpose(corners);
    }
    return Sweep(corners, transposed).run();
}

} // namespace solid2d::detail
