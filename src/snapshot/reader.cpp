// Reads the sections of a snapshot into a SavedWorld.
#include "snapshot/format.hpp"
#include "snapshot/stages.hpp"
#include "snapshot/stored_fields.hpp"

namespace solid2d::detail {
namespace {

using stored::Section;

class SectionReader {
public:
    SectionReader(const Space& space, std::span<const std::uint8_t> bytes) : space_(space), in_(bytes) {}

    Result<> run(SavedWorld& saved) {
        section(Section::settings, [&](RecordReader& in) { in.read(saved.settings); });
        raw_list(Section::level_generations, saved.levels.level_generations);
        raw_list(Section::layer_generations, saved.levels.layer_generations);
        list(Section::levels, saved.levels.levels);
        list(Section::arrays, saved.levels.arrays);
        raw_list(Section::tile_edits, saved.levels.edits);
        section(Section::slots, [&](RecordReader& in) { in.read(saved.bodies.counts); });
        raw_list(Section::free, saved.bodies.free);
        raw_list(Section::bodies, saved.bodies.listed);
        list(Section::extras, saved.bodies.extras);
        list(Section::runners, saved.bodies.runners);
        raw_list(Section::overlap_dirty, saved.bodies.overlap_dirty);
        list(Section::overlaps, saved.overlaps);
        list(Section::events, saved.pending.events);
        list(Section::collisions, saved.pending.collisions);
        list(Section::departed_values, saved.pending.values);
        saved.notes.clear();
        list(Section::objects, saved.notes);
        in_.require_known(in_.left() == 0);
        if (in_.met_newer()) {
            return bad_data("snapshot holds state that this library does not know: it is from a newer version");
        }
        return in_.failed() ? impossible_world() : Result<>{};
    }

private:
    /// One that is not there is read as empty.
    void section(Section tag, auto&& read_items) {
        RecordReader items;
        if (RecordReader ahead = in_; ahead.read_raw<Section>() == tag) {
            items = RecordReader(ahead.read_bytes(ahead.read_raw<std::uint32_t>()));
            in_ = ahead;
        }
        read_items(items);
        if (items.failed() || items.left() != 0) {
            in_.require_known(!items.met_newer());
            in_.require(false);
        }
    }

    template <class T> void raw_list(Section tag, std::vector<T>& items) {
        section(tag, [&](RecordReader& in) {
            resize_gently(items, in.left() / sizeof(T));
            std::ranges::copy(in.read_bytes(items.size() * sizeof(T)), reinterpret_cast<std::uint8_t*>(items.data()));
        });
    }

    /// Over the items of the last restore, whose memory is then used again.
    template <class T> void list(Section tag, std::vector<T>& items) {
        section(tag, [&](RecordReader& section) {
            RecordReader in = section; // A local one stays in registers.
            auto next = items.begin();
            for (; in.left() > 0; ++next) {
                if (next == items.end()) {
                    append_gently(items);
                    next = items.end() - 1;
                }
                read_item(in, *next);
            }
            items.erase(next, items.end());
            section = in;
        });
    }

    template <class T> void read_item(RecordReader& in, T& item) { in.read(item); }

    template <class T> SOLID2D_HOT void read_item(RecordReader& in, OfBody<T>& item) {
        item.slot = in.read_raw<std::uint32_t>();
        if constexpr (std::is_same_v<T, BodyExtras>) {
            // Most often the body has the same ones now, which need not be made again.
            if (item.slot < space_.bodies.size()) {
                item.value.name = space_.extras_of(space_.bodies[item.slot]).name;
                item.value.outline = space_.extras_of(space_.bodies[item.slot]).outline;
            }
        }
        in.read(item.value);
    }

    const Space& space_;
    RecordReader in_;
};

} // namespace

Result<> read_sections(const Space& space, std::span<const std::uint8_t> bytes, SavedWorld& saved) {
    return SectionReader(space, bytes).run(saved);
}

} // namespace solid2d::detail
