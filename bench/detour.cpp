// Recast bakes a navigation mesh from the free cells, with 4 voxels a cell in tiles of 32 cells, and Detour searches
// it.
#include "path_finder.hpp"

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>

namespace bench {

namespace {

constexpr int voxels_a_cell = 4;
constexpr int cells_a_tile = 32;
constexpr float voxel = tile_size / voxels_a_cell;
constexpr int erosion = 1; // voxels
constexpr int border = erosion + 3;
constexpr int headroom = 3;
constexpr int most_polygons = 16384;

template <class T> using Owned = std::unique_ptr<T, void (*)(T*)>;

class DetourPathFinder : public PathFinder {
public:
    explicit DetourPathFinder(const Map& map) : map_(map), tiles_((map.side + cells_a_tile - 1) / cells_a_tile) {
        constexpr float width = cells_a_tile * tile_size;
        const dtNavMeshParams params{{0, 0, 0}, width, width, tiles_ * tiles_, 4096};
        mesh_.init(&params);
        for (int tile = 0; tile < tiles_ * tiles_; ++tile) {
            bake(tile % tiles_, tile / tiles_);
        }
        query_.init(&mesh_, 65535);
    }

    double find(Vec2 from, Vec2 to) override {
        const auto locate = [this](Vec2 at, std::array<float, 3>& nearest) {
            const std::array<float, 3> point{static_cast<float>(at.x), 0, static_cast<float>(at.y)};
            const std::array<float, 3> reach{voxel, 4, voxel};
            dtPolyRef polygon = 0;
            query_.findNearestPoly(point.data(), reach.data(), &filter_, &polygon, nearest.data());
            return polygon;
        };
        std::array<float, 3> start{};
        std::array<float, 3> end{};
        const dtPolyRef first = locate(from, start);
        const dtPolyRef last = locate(to, end);
        int count = 0;
        query_.findPath(first, last, start.data(), end.data(), &filter_, corridor_.data(), &count, most_polygons);
        if (count == 0 || corridor_[count - 1] != last) {
            return 0;
        }
        query_.findStraightPath(start.data(), end.data(), corridor_.data(), count, points_.data(), nullptr, nullptr,
                                &count, most_polygons);
        double length = 0;
        for (std::size_t i = 3; i < 3 * static_cast<std::size_t>(count); i += 3) {
            length += Vec2{points_[i] - points_[i - 3], points_[i + 2] - points_[i - 1]}.length();
        }
        return length;
    }

    void set_tile(int column, int row, Tile tile) override {
        map_.cells[row * map_.side + column] = tile;
        // A cell at a tile's edge is in its neighbour's border.
        for (int y = (row - 1) / cells_a_tile; y <= std::min((row + 1) / cells_a_tile, tiles_ - 1); ++y) {
            for (int x = (column - 1) / cells_a_tile; x <= std::min((column + 1) / cells_a_tile, tiles_ - 1); ++x) {
                mesh_.removeTile(mesh_.getTileRefAt(x, y, 0), nullptr, nullptr);
                bake(x, y);
            }
        }
    }

private:
    /// Spans are added directly, which is faster than drawing triangles.
    void fill(rcHeightfield& field, int tile_x, int tile_y) {
        constexpr int side = cells_a_tile * voxels_a_cell + 2 * border;
        const int left = tile_x * cells_a_tile * voxels_a_cell - border;
        const int top = tile_y * cells_a_tile * voxels_a_cell - border;
        const std::array<float, 3> low{static_cast<float>(left) * voxel, -1, static_cast<float>(top) * voxel};
        const std::array<float, 3> high{low[0] + side * voxel, 10, low[2] + side * voxel};
        rcCreateHeightfield(&context_, field, side, side, low.data(), high.data(), voxel, 1);
        const int end = map_.side * voxels_a_cell;
        for (int y = std::max(top, 0); y < std::min(top + side, end); ++y) {
            for (int x = std::max(left, 0); x < std::min(left + side, end); ++x) {
                if (map_.at(x / voxels_a_cell, y / voxels_a_cell) == empty) {
                    rcAddSpan(&context_, field, x - left, y - top, 0, 1, RC_WALKABLE_AREA, 1);
                }
            }
        }
    }

    void bake(int tile_x, int tile_y) {
        const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
        const Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        fill(*field, tile_x, tile_y);
        rcBuildCompactHeightfield(&context_, headroom, 1, *field, *compact);
        rcErodeWalkableArea(&context_, erosion, *compact);
        rcBuildDistanceField(&context_, *compact);
        rcBuildRegions(&context_, *compact, border, 0, 400);
        rcBuildContours(&context_, *compact, 0.9F, 0, *contours);
        if (contours->nconts == 0 || !rcBuildPolyMesh(&context_, *contours, DT_VERTS_PER_POLYGON, *polygons)) {
            return;
        }
        std::fill_n(polygons->flags, polygons->npolys, 1);
        dtNavMeshCreateParams params{};
        params.verts = polygons->verts;
        params.vertCount = polygons->nverts;
        params.polys = polygons->polys;
        params.polyFlags = polygons->flags;
        params.polyAreas = polygons->areas;
        params.polyCount = polygons->npolys;
        params.nvp = polygons->nvp;
        params.tileX = tile_x;
        params.tileY = tile_y;
        std::copy_n(polygons->bmin, 3, params.bmin);
        std::copy_n(polygons->bmax, 3, params.bmax);
        params.walkableHeight = headroom;
        params.walkableRadius = half_size;
        params.walkableClimb = params.ch = 1;
        params.cs = voxel;
        params.buildBvTree = true;
        unsigned char* data = nullptr;
        if (int size = 0; dtCreateNavMeshData(&params, &data, &size)) {
            mesh_.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr);
        }
    }

    Map map_;
    int tiles_;
    rcContext context_{false};
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(most_polygons);
    std::vector<float> points_ = std::vector<float>(std::size_t{3} * most_polygons);
};

} // namespace

std::unique_ptr<PathFinder> detour_path_finder(const Map& map) {
    return std::make_unique<DetourPathFinder>(map);
}

} // namespace bench
