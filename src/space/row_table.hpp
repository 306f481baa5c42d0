// Looks up a row of cells at a time.
#pragma once

#include <cstddef>
#include <span>

namespace solid2d::detail {

/// Most rows of a collision layer hold only empty cells and one kind of tile. Such a row needs no table, and so goes
/// through vector instructions. `look_up` must give 0 for 0.
template <class Key, class Value, class LookUp> class RowTable {
public:
    explicit RowTable(LookUp look_up) : look_up_(look_up) {}

    /// Returns whether any key was not 0.
    bool translate(std::span<const Key> keys, Value* values) {
        const Key usual_key = usual_key_;
        const Value usual_value = usual_value_;
        Key any = 0;
        Key others = 0;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const Key key = keys[i];
            values[i] = key == usual_key ? usual_value : Value{0};
            others |= key == usual_key ? Key{0} : key;
            any |= key;
        }
        if (others != 0) {
            for (std::size_t i = 0; i < keys.size(); ++i) {
                values[i] = look_up_(keys[i]);
                usual_key_ = keys[i] == 0 ? usual_key_ : keys[i];
            }
            usual_value_ = look_up_(usual_key_);
        }
        return any != 0;
    }

private:
    LookUp look_up_;
    Key usual_key_ = 0;
    Value usual_value_ = 0;
};

} // namespace solid2d::detail
