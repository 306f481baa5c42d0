// A callback that is only borrowed, so that a search need not be compiled again for each of its callers.
#pragma once

namespace solid2d::detail {

/// For an argument: it must not outlive what it was made from.
template <class... Argument> class FunctionRef {
public:
    template <class Function>
    FunctionRef(const Function& function) // NOLINT(*-explicit-*)
        : function_(&function),
          call_([](const void* called, Argument... given) { (*static_cast<const Function*>(called))(given...); }) {}

    void operator()(Argument... given) const { call_(function_, given...); }

private:
    const void* function_;
    void (*call_)(const void*, Argument...);
};

} // namespace solid2d::detail
