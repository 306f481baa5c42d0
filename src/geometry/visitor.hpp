// The type of a parameter that is called for each thing that a search finds.
#pragma once

#ifdef __wasm__

namespace solid2d::detail {

/// Refers to a lambda, which must outlive it.
template <class... Argument> class AnyVisitor {
public:
    template <class Visit>
    AnyVisitor(const Visit& visit)
        : visit_(&visit),
          call_([](const void* erased, Argument... arguments) { (*static_cast<const Visit*>(erased))(arguments...); }) {
    }

    void operator()(Argument... arguments) const { call_(visit_, arguments...); }

private:
    const void* visit_;
    void (*call_)(const void*, Argument...);
};

} // namespace solid2d::detail

// One copy of each search. A copy for each caller would be a tenth of the browser's download.
#define SOLID2D_VISITOR(...) const ::solid2d::detail::AnyVisitor<__VA_ARGS__>&

#else

// A copy of the search for each caller, with the visitor inlined.
#define SOLID2D_VISITOR(...) auto&&

#endif
