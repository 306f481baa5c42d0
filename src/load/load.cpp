// Loads a level: reads its files and its rules, weighs the evidence, and makes its colliders.
#include "formats/any_format.hpp"
#include "formats/files.hpp"
#include "level/advice.hpp"
#include "load/advise.hpp"
#include "load/guess.hpp"
#include "load/idle_selectors.hpp"
#include "load/rules_file.hpp"

#include <algorithm>

namespace solid2d {
namespace detail {
namespace {

/// A level that has been read, with the rules that are given for it.
struct Draft {
    std::shared_ptr<LevelData> level;
    const RulesFile* file = nullptr;
    UserRules rules{};
    std::vector<LevelSelector> hazards{};
    std::optional<std::size_t> doubtful_ground{};
};

/// Those that it has already overrule these.
void add_selectors(Draft& draft, const Selectors& more) {
    draft.rules.insert(draft.rules.end(), more.rules.begin(), more.rules.end());
    assign_roles(*draft.level, more.body_rules);
    draft.hazards.insert(draft.hazards.end(), more.hazards.begin(), more.hazards.end());
}

void keep_colliders(LevelData& level, MadeColliders made, const LevelPlacement& placement) {
    level.colliders = std::move(made.colliders);
    level.colliders.layer = placement.layer;
    level.colliders.mask = placement.mask;
    level.colliders.layer_by_name = placement.layer_by_name;
    for (std::size_t i = 0; i < made.source_layers.size(); ++i) {
        level.layers[made.source_layers[i]].colliders = i;
    }
    for (const Layer& layer : level.layers) {
        level.public_layers.push_back(layer.about);
        level.tile_size = layer.colliders == 0U ? layer.grid.cell_size : level.tile_size;
    }
    for (const std::string& warning : made.warnings) {
        warn(level.warnings, warning);
    }
}

Result<Level> finish(const Draft& draft) {
    LevelData& level = *draft.level;
    guess_slopes(level, draft.rules);
    level.rules = std::make_shared<Rules>(level, draft.rules);
    level.hazards = std::make_shared<std::vector<LevelSelector>>(draft.hazards);
    Result<MadeColliders> made = make_colliders(level, level.rules);
    if (!made) {
        return made.error();
    }
    level.fault = find_fault(level, *level.rules, made.value(), draft.doubtful_ground);
    keep_colliders(level, std::move(made).value(), draft.file != nullptr ? draft.file->placement : LevelPlacement{});
    if (level.fault) {
        const LevelAdvice& advice = level.fault->advice;
        level.warnings.insert(level.warnings.begin(),
                              advice.selector.empty() ? advice.problem : advice_in(Terms::cpp, advice));
    }
    return LevelAccess::wrap(draft.level);
}

class Loader {
public:
    Loader(const std::string& path, std::string_view bytes, const FileSource& files, LevelOptions options)
        : path_(path), bytes_(bytes), files_(files), options_(std::move(options)) {}

    Result<std::vector<Level>> load(WantedLevels wanted) {
        Result<Selectors> given = parse_selectors(options_);
        if (!given) {
            return at(path_, given.error());
        }
        given_ = std::move(given).value();
        Result<std::vector<Draft>> drafts = read_with_rules(wanted);
        if (const Result<> used = drafts ? check_selectors(drafts.value()) : drafts.error(); !used) {
            return used.error();
        }
        guess(drafts.value());
        std::vector<Level> levels;
        for (const Draft& draft : drafts.value()) {
            const Result<Level> level = finish(draft);
            if (!level) {
                const bool is_one_of_many = drafts->size() > 1;
                return at(is_one_of_many ? format_text("{}: level {q}", path_, draft.level->name) : path_,
                          level.error());
            }
            levels.push_back(level.value());
        }
        return levels;
    }

private:
    Result<const RulesFile*> rules_file(const std::string& path) {
        if (!rules_files_.contains(path)) {
            Result<RulesFile> file = read_rules_file(path, files_);
            if (!file) {
                return file.error();
            }
            rules_files_[path] = std::move(file).value();
        }
        return &rules_files_[path];
    }

    /// Takes the paths that the options leave open, and says whether there were any.
    bool take_paths(const LevelOptions& saved) {
        bool taken = false;
        for (const auto path : {&LevelOptions::collision, &LevelOptions::project}) {
            if ((options_.*path).empty() && !(saved.*path).empty()) {
                options_.*path = saved.*path;
                taken = true;
            }
        }
        return taken;
    }

    Result<std::vector<Draft>> read_with_rules(WantedLevels wanted) {
        if (!options_.rules.empty()) {
            const Result<const RulesFile*> file = rules_file(options_.rules);
            if (!file) {
                return file.error();
            }
            take_paths(file.value()->options);
            options_.level = options_.level.empty() ? file.value()->options.level : options_.level;
        }
        Result<std::vector<Draft>> drafts = read(options_, wanted);
        // A file that the level itself names can change how the level is read.
        const RulesFile* named = drafts ? drafts->front().file : nullptr;
        return named != nullptr && take_paths(named->options) ? read(options_, wanted) : drafts;
    }

    Result<std::vector<Draft>> read(const LevelOptions& options, WantedLevels wanted) {
        const auto levels = read_levels(path_, bytes_, files_, options, wanted);
        if (!levels) {
            return levels.error();
        }
        std::vector<Draft> drafts;
        for (const std::shared_ptr<LevelData>& level : levels.value()) {
            Draft& draft = drafts.emplace_back(Draft{.level = level});
            add_selectors(draft, given_);
            const std::string named = level_setting(*level, "rules");
            if (options.rules.empty() && named.empty()) {
                continue;
            }
            const auto file = rules_file(options.rules.empty() ? resolve_path(folder_of(path_), named) : options.rules);
            if (!file) {
                return at(format_text("{}: property solid2d.rules", path_), file.error());
            }
            draft.file = file.value();
            add_selectors(draft, draft.file->selectors);
            level->player = draft.file->player;
            shift_level(*level, draft.file->placement.offset);
        }
        return drafts;
    }

    /// Those of a rules file serve many levels, so they need match in none of these.
    [[nodiscard]] Result<> check_selectors(const std::vector<Draft>& drafts) const {
        std::vector<std::shared_ptr<LevelData>> levels(drafts.size());
        std::ranges::transform(drafts, levels.begin(), &Draft::level);
        std::vector<LevelSelector> selectors = given_.hazards;
        std::ranges::transform(given_.rules, std::back_inserter(selectors), &UserRule::selector);
        std::ranges::transform(given_.body_rules, std::back_inserter(selectors), &BodyRule::selector);
        for (const LevelSelector& selector : selectors) {
            if (const Result<> used = selector.check_used(levels); !used && !options_.allow_unmatched) {
                return at(path_, used.error());
            } else if (!used) {
                warn(levels.front()->warnings, used.error().message);
            }
        }
        for (const std::string& warning : idle_selectors(given_, levels)) {
            warn(levels.front()->warnings, warning);
        }
        return {};
    }

    /// A level gets the same colliders whether it is loaded alone or with the rest of its file.
    void guess(std::vector<Draft>& drafts) {
        std::shared_ptr<const LevelData> witness;
        for (Draft& draft : drafts) {
            if (draft.level->spawn) {
                draft.doubtful_ground = guess_solids(*draft.level, draft.rules, nullptr);
                witness = witness ? witness : draft.level;
            }
        }
        const auto& all = drafts.front().level->file_levels;
        if (all && all->size() > drafts.size() && needs_a_witness(*drafts.front().level, drafts.front().rules)) {
            witness = read_witness();
        }
        for (Draft& draft : drafts) {
            if (!draft.level->spawn) {
                guess_solids(*draft.level, draft.rules, witness.get());
            }
        }
    }

    /// Null if no level has a spawn. A fault in a level that was not asked for is no error.
    std::shared_ptr<const LevelData> read_witness() {
        LevelOptions any_level = options_;
        any_level.level.clear();
        const Result<std::vector<Draft>> drafts = read(any_level, WantedLevels::first_with_a_spawn);
        if (!drafts || !drafts->front().level->spawn) {
            return nullptr;
        }
        guess_solids(*drafts->front().level, drafts->front().rules, nullptr);
        return drafts->front().level;
    }

    const std::string& path_;
    std::string_view bytes_;
    const FileSource& files_;
    LevelOptions options_;
    Selectors given_; ///< By the options.
    std::map<std::string, RulesFile> rules_files_;
};

} // namespace
} // namespace detail

Result<Level> load_level(const std::string& path, std::string_view bytes, const FileSource& files,
                         const LevelOptions& options) {
    const Result<std::vector<Level>> levels =
        detail::Loader{path, bytes, files, options}.load(detail::WantedLevels::one);
    return levels ? Result<Level>{levels->front()} : levels.error();
}

Result<std::vector<Level>> load_levels(const std::string& path, std::string_view bytes, const FileSource& files,
                                       const LevelOptions& options) {
    return detail::Loader{path, bytes, files, options}.load(detail::WantedLevels::every);
}

} // namespace solid2d
