// A first game: the arrow keys run, Space jumps, and there are three coins to take.
#include <solid2d/solid2d.hpp>

#include <SDL.h>

using namespace solid2d;

// A tile's id is its letter. One that has no TileDef, such as #, is a solid square.
constexpr std::string_view map = "####################"
                                 "#..................#"
                                 "#...............o..#"
                                 "#..................#"
                                 "#..........o..====.#"
                                 "#..................#"
                                 "#......o./###......#"
                                 "#......./####......#"
                                 "####################";

void draw(SDL_Renderer* renderer, const World& world) {
    SDL_SetRenderDrawColor(renderer, 20, 18, 31, 255);
    SDL_RenderClear(renderer);
    Overlay overlay;
    overlay.build(world, {.scale = 3});
    for (const OverlayPath& path : overlay.paths()) {
        const OverlayStyle& style = overlay_style(path.role);
        SDL_SetRenderDrawColor(renderer, style.red, style.green, style.blue, 255);
        const std::span<const Vec2> points = overlay.points(path);
        for (std::size_t i = 1; i < points.size() && path.filled == 0; ++i) {
            const Vec2 from = points[i - 1] * 3, to = points[i] * 3;
            SDL_RenderDrawLine(renderer, int(from.x), int(from.y), int(to.x), int(to.y));
        }
    }
    SDL_RenderPresent(renderer);
}

int main(int, char**) {
    std::vector<std::uint32_t> cells;
    for (const char letter : map) {
        cells.push_back(letter == '.' ? 0 : letter);
    }
    const std::vector<TileDef> tiles{
        {.id = '/', .shape = Shape::polygon({{0, 16}, {16, 0}, {16, 16}})},
        {.id = '=', .kind = ColliderKind::one_way, .shape = Shape::box(0, 0, 16, 4)},
        {.id = 'o', .kind = ColliderKind::trigger, .shape = Shape::circle(4, {8, 8}), .trigger_per_cell = true}};
    World world;
    const TileLayerId layer = *world.add_tile_layer({.columns = 20, .cells = cells, .tiles = tiles});
    const BodyId hero =
        *world.add({.type = BodyType::character, .position = {40, 128}, .shape = Shape::footprint(12, 24)});
    const Runner runner = Runner::precision();
    FixedStep clock;
    int coins = 0;

    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(960, 432, 0, &window, &renderer) != 0) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const auto update = [&](double dt, std::uint32_t jump) {
        for (const Event& event : world.events()) {
            if (event.kind == EventKind::enter && event.b.tile == 'o') {
                world.set_tile(layer, event.b.cell, 0);
                ++coins;
            }
        }
        const double input_x = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
        runner.move(world, hero, {.input_x = input_x, .jump = jump != 0}, dt);
    };
    Uint64 last = SDL_GetTicks64();
    for (bool open = true; open; SDL_Delay(4)) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            open = open && event.type != SDL_QUIT;
        }
        const Uint64 now = SDL_GetTicks64();
        clock.advance(world, double(now - last) / 1000, keys[SDL_SCANCODE_SPACE], update);
        last = now;
        SDL_SetWindowTitle(window, (std::to_string(coins) + " of 3 coins").c_str());
        draw(renderer, world);
    }
    SDL_Quit();
    return 0;
}
