#include "base/errors.hpp"
#include "level/model.hpp"
#include "level/words.hpp"

#include <solid2d/world.hpp>

#include <utility>

namespace solid2d {

Level::Level() : data_(std::make_shared<detail::LevelData>()) {}

const std::string& Level::name() const& {
    return data_->name;
}

std::string Level::id() const {
    return data_->id;
}

std::string Level::world() const {
    return data_->world;
}

std::int32_t Level::depth() const {
    return data_->depth;
}

Result<Vec2> Level::spawn() const {
    if (!data_->spawn) {
        return detail::bad_data("the level has no spawn: give an object the name or class \"spawn\"");
    }
    return data_->objects[*data_->spawn].position;
}

Rect Level::bounds() const {
    return data_->bounds;
}

Vec2 Level::tile_size() const {
    return data_->tile_size;
}

const Properties& Level::properties() const& {
    return data_->properties;
}

const std::vector<LevelObject>& Level::objects() const& {
    return data_->objects;
}

const std::vector<std::string>& Level::warnings() const& {
    return data_->warnings;
}

std::optional<LevelAdvice> Level::advice() const {
    const bool has_one = data_->fault && !data_->fault->advice.selector.empty();
    return has_one ? std::optional{data_->fault->advice} : std::nullopt;
}

std::optional<Runner> Level::runner() const {
    return data_->player.runner;
}

std::optional<Shape> Level::body() const {
    return data_->player.body;
}

const std::vector<LevelLayer>& Level::layers() const& {
    return data_->public_layers;
}

const std::vector<LevelImage>& Level::images() const& {
    return data_->images;
}

std::optional<std::uint32_t> Level::background_color() const {
    return data_->background_color;
}

template <class T> Result<T> property(const Properties& properties, std::string_view name) {
    const auto found = properties.find(name);
    if (found == properties.end()) {
        std::vector<std::string_view> names;
        for (const auto& entry : properties) {
            names.push_back(entry.first);
        }
        return detail::bad_argument(names.empty() ? "there is no property {q}"
                                                  : "there is no property {q}; there are {}",
                                    name, detail::listed(names));
    }
    if (const T* value = std::get_if<T>(&found->second)) {
        return *value;
    }
    constexpr std::array types{"a boolean", "a number", "text"};
    return detail::bad_argument("property {q} is {}, not {}", name, types[found->second.index()],
                                types[Property{T{}}.index()]);
}

template Result<bool> property(const Properties&, std::string_view);
template Result<double> property(const Properties&, std::string_view);
template Result<std::string> property(const Properties&, std::string_view);

namespace detail {

Level LevelAccess::wrap(std::shared_ptr<const LevelData> data) {
    Level level;
    level.data_ = std::move(data);
    return level;
}

const LevelColliders& colliders_of(const Level& level) {
    return LevelAccess::data(level).colliders;
}

LevelPlacement placement_of(const Level& level, const LevelPlacement& given) {
    const LevelColliders& own = colliders_of(level);
    const LevelPlacement usual;
    LevelPlacement placement = given;
    placement.layer = given.layer == usual.layer ? own.layer : given.layer;
    placement.mask = given.mask == usual.mask ? own.mask : given.mask;
    placement.layer_by_name.insert(own.layer_by_name.begin(), own.layer_by_name.end());
    return placement;
}

} // namespace detail
} // namespace solid2d
