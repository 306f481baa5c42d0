#include "simulation/dynamic/pair_grid.hpp"

#include <numeric>

namespace solid2d::detail {

void PairGrid::choose_usual_sizes(std::span<const Proxy> proxies) {
    least_usual_ = most_usual_ = proxies[0].reach;
    for (const Proxy& proxy : proxies) {
        least_usual_ = smaller(least_usual_, proxy.reach);
        most_usual_ = larger(most_usual_, proxy.reach);
    }
    if (most_usual_ <= 2.5F * least_usual_) {
        return;
    }
    // The two octaves of size that have the most proxies.
    const auto octave = [](float reach) { return std::bit_cast<std::uint32_t>(reach) >> 23; };
    std::array<std::uint32_t, 257> counts{};
    for (const Proxy& proxy : proxies) {
        ++counts[octave(proxy.reach)];
        ++counts[octave(proxy.reach) + 1];
    }
    const auto upper = static_cast<std::uint32_t>(std::ranges::max_element(counts) - counts.begin());
    least_usual_ = std::bit_cast<float>((upper - 1) << 23);
    most_usual_ = least_usual_;
    for (const Proxy& proxy : proxies) {
        most_usual_ = octave(proxy.reach) <= upper ? larger(most_usual_, proxy.reach) : most_usual_;
    }
}

void PairGrid::sort(std::span<const Proxy> proxies) {
    choose_usual_sizes(proxies);
    Aabb bounds = Aabb::none();
    for (const Proxy& proxy : proxies) {
        bounds = bounds.united({{proxy.x, proxy.y}, {proxy.x, proxy.y}});
    }
    const double cells_per_pixel = 1 / (2.001 * most_usual_);
    const Vec2 size = bounds.size() * cells_per_pixel + Vec2{3, 2};
    const double most_cells = 4.0 * static_cast<double>(proxies.size());
    cell_count_ =
        std::bit_ceil(static_cast<std::uint32_t>(std::clamp(size.x * size.y, 64.0, larger(most_cells, 64.0))));
    // A grid that must wrap does so both ways, or a wide and flat crowd would land on a few rows.
    const bool fits = size.x * size.y <= cell_count_ && size.x * 2 + 4 < cell_count_;
    columns_ = static_cast<std::uint32_t>(fits ? size.x : std::sqrt(cell_count_) * 0.81) | (fits ? 0 : 1);

    // A counting sort, with one cell more for the proxies of an odd size.
    const auto cell_of = [=, columns = columns_, count = cell_count_, least = least_usual_,
                          most = most_usual_](const Proxy& proxy) {
        const auto index = [&](double offset) {
            return static_cast<std::uint32_t>(static_cast<std::int64_t>(offset * cells_per_pixel));
        };
        const std::uint32_t cell = index(proxy.x - bounds.min.x) + index(proxy.y - bounds.min.y) * columns;
        return proxy.reach >= least && proxy.reach <= most ? cell & (count - 1) : count;
    };
    starts_.assign(cell_count_ + 3, 0);
    resize_gently(cells_, proxies.size());
    for (std::size_t i = 0; i < proxies.size(); ++i) {
        cells_[i] = cell_of(proxies[i]); // By proxy, until they are sorted.
        ++starts_[cells_[i] + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::vector<float>* values : {&xs_, &ys_, &reaches_}) {
        resize_gently(*values, proxies.size() + longest_run);
    }
    // Scattering one array and then gathering the rest misses the cache far less than scattering all four.
    resize_gently(proxies_, proxies.size());
    for (std::uint32_t i = 0; i < proxies.size(); ++i) {
        proxies_[starts_[cells_[i] + 1]++] = i;
    }
    for (std::size_t place = 0; place < proxies.size(); ++place) {
        const Proxy& proxy = proxies[proxies_[place]];
        cells_[place] = cell_of(proxy);
        xs_[place] = proxy.x;
        ys_[place] = proxy.y;
        reaches_[place] = proxy.reach;
    }
    usual_count_ = starts_[cell_count_];
}

Aabb PairGrid::bounds_of(std::size_t first, std::size_t end) const {
    Aabb centers = Aabb::none();
    for (std::size_t place = first; place < end; ++place) {
        centers = centers.united({{xs_[place], ys_[place]}, {xs_[place], ys_[place]}});
    }
    return centers.grown(most_usual_);
}

std::uint32_t PairGrid::meeting(std::size_t first, const Aabb& box) const {
    static constexpr auto bits = [] {
        std::array<std::uint32_t, longest_run> each{};
        std::ranges::generate(each, [bit = 0]() mutable { return 1U << bit++; });
        return each;
    }();
    // Each side is moved out by more than rounding to float can move it in.
    const auto side = [this](double at, double outward) {
        return static_cast<float>(at + outward * (most_usual_ + (std::abs(at) + most_usual_) * 0x1p-22));
    };
    const float left = side(box.min.x, -1);
    const float right = side(box.max.x, 1);
    const float top = side(box.min.y, -1);
    const float bottom = side(box.max.y, 1);
    const float* xs = xs_.data() + first;
    const float* ys = ys_.data() + first;
    std::uint32_t found = 0;
    for (std::size_t i = 0; i < longest_run; ++i) { // vectorised
        const int meets = static_cast<int>(xs[i] >= left) & static_cast<int>(xs[i] <= right) &
                          static_cast<int>(ys[i] >= top) & static_cast<int>(ys[i] <= bottom);
        found |= bits[i] & static_cast<std::uint32_t>(-meets);
    }
    return found;
}

void PairGrid::make_room(std::size_t pairs) {
    if (pair_count_ + pairs > pairs_.size()) [[unlikely]] {
        pairs_.resize(pair_count_ + pair_count_ / 2 + pairs + 1024);
    }
}

// Whole vectors are tested, and a pair is written whether or not it is kept: most runs fit one vector, so there is no
// branch to mispredict. Lanes past the run's end are dropped, so the width cannot change the result.
inline void PairGrid::pair_with_run(std::uint32_t place, std::uint32_t first, std::uint32_t end) {
    end = smaller(end, first + most_each_);
    const float x = xs_[place];
    const float y = ys_[place];
    const float reach = reaches_[place];
    IndexPair* out = pairs_.data() + pair_count_;
    do {
        const float* xs = xs_.data() + first;
        const float* ys = ys_.data() + first;
        const float* reaches = reaches_.data() + first;
        const auto count = static_cast<std::int32_t>(end - first);
        std::array<std::int32_t, lanes> meets; // NOLINT(*-member-init)
#pragma GCC unroll 1
        for (std::int32_t lane = 0; lane < std::int32_t{lanes}; ++lane) { // vectorised
            const float both = reaches[lane] + reach;
            meets[lane] = static_cast<int>(std::abs(xs[lane] - x) < both) &
                          static_cast<int>(std::abs(ys[lane] - y) < both) & static_cast<int>(lane < count);
        }
        for (std::uint32_t lane = 0; lane < lanes; ++lane) {
            *out = {place, first + lane};
            out += meets[lane];
        }
        first += lanes;
    } while (first < end);
    pair_count_ = static_cast<std::size_t>(out - pairs_.data());
}

void PairGrid::pair_with_cells(std::uint32_t place, std::uint32_t first_cell, std::uint32_t cells) {
    for (std::uint32_t i = 0; i < cells; ++i) {
        const std::uint32_t cell = (first_cell + i) & (cell_count_ - 1);
        pair_with_run(place, starts_[cell], starts_[cell + 1]);
    }
}

void PairGrid::pair_with_odd_ones() {
    const auto outline_at = [this](std::uint32_t place) {
        return Aabb{{xs_[place], ys_[place]}, {xs_[place], ys_[place]}}.grown(reaches_[place]);
    };
    const auto pair_up = [&](std::uint32_t place) {
        SweptAabb region{outline_at(place)};
        const std::size_t limit = pair_count_ + most_each_;
        make_room(most_each_);
        odd_ones_.search(
            0, region, [](FilterBits) { return true; },
            [&](std::uint32_t odd) {
                if (outline_at(usual_count_ + odd).meets(region.box)) {
                    pairs_[pair_count_++] = {place, usual_count_ + odd};
                    region.limit = pair_count_ < limit ? 1 : -1;
                }
            });
    };
    // Largest first, so that a giant is found by each of its many neighbours and the limit on pairs does not bite.
    order_.resize(proxies_.size() - usual_count_);
    std::iota(order_.begin(), order_.end(), usual_count_);
    std::ranges::sort(order_, {}, [this](std::uint32_t place) { return std::pair(-reaches_[place], place); });
    odd_ones_.clear();
    odd_ones_.reserve(order_.size());
    for (const std::uint32_t place : order_) {
        pair_up(place);
        odd_ones_.insert(place - usual_count_, 0, outline_at(place), {});
    }
    for (std::uint32_t place = 0; place < usual_count_; ++place) {
        pair_up(place);
    }
}

std::span<IndexPair> PairGrid::find_pairs() {
    pair_count_ = 0;
    most_each_ = static_cast<std::uint32_t>(std::max<std::size_t>(32, 250'000 / proxies_.size()));
    for (std::uint32_t place = 0; place < usual_count_; ++place) {
        make_room(5 * std::size_t{smaller(most_each_, usual_count_) + lanes});
        // The rest of its own cell and the next, and the three cells of the row after.
        const std::uint32_t cell = cells_[place];
        if (cell + columns_ + 2 <= cell_count_) [[likely]] {
            pair_with_run(place, place + 1, starts_[cell + 2]);
            pair_with_run(place, starts_[cell + columns_ - 1], starts_[cell + columns_ + 2]);
        } else {
            pair_with_run(place, place + 1, starts_[cell + 1]);
            pair_with_cells(place, cell + 1, 1);
            pair_with_cells(place, cell + columns_ - 1, 3);
        }
    }
    if (!all_usual()) {
        most_each_ = smaller(most_each_, static_cast<std::uint32_t>(proxies_.size()));
        pair_with_odd_ones();
    }
    return std::span(pairs_).first(pair_count_);
}

void PairGrid::cut_into_bands(std::span<const IndexPair> pairs, std::vector<std::uint32_t>& starts) const {
    starts.assign(1, 0);
    // A pair that wraps round the grid has its `b` first, and so makes one band of all.
    std::uint32_t width = all_usual() ? 512 : no_index;
    for (const IndexPair pair : pairs) {
        width = larger(width, pair.b - pair.a);
    }
    for (std::uint64_t place = width; place < proxies_.size(); place += width) {
        const auto first = std::ranges::lower_bound(pairs, place, {}, &IndexPair::a);
        starts.push_back(static_cast<std::uint32_t>(first - pairs.begin()));
    }
    starts.push_back(static_cast<std::uint32_t>(pairs.size()));
}

} // namespace solid2d::detail
