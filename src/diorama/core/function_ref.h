#pragma once

#include <functional>
#include <type_traits>

namespace dio {

/// A callback parameter that borrows its callable, so that passing a lambda never allocates.
/// It must not outlive the call that it is passed to.
template <class Signature>
class FunctionRef : public std::function<Signature> {
public:
    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef>)
    FunctionRef(const Callable& callable) : std::function<Signature>(std::cref(callable)) {}
};

}  // namespace dio
