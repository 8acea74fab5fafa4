// The functions that lie behind one way into OpenCL, through which the recorder makes its own calls and passes on the
// client's.
#pragma once

#include <array>
#include <string>
#include <type_traits>
#include <utility>

#include "opencl_abi.h"

namespace warpgauge::opencl {

// The function that a layer is passing on. A swapped table below it must not record that call again.
inline thread_local int forwarding = -1;

struct Runtime {
    std::array<void*, kSlots> functions{};
    bool isLayer = false;

    template <int Index, typename Result, typename... Arguments>
    Result operator()(Slot<Index, Result(Arguments...)>, std::common_type_t<Arguments>... arguments) const {
        struct Restore {
            int outer;
            ~Restore() { forwarding = outer; }
        } restore{std::exchange(forwarding, isLayer ? Index : -1)};
        return reinterpret_cast<Result (*)(Arguments...)>(functions[Index])(arguments...);
    }

    // Returns what a clGet...Info function answers, or zero if it refuses.
    template <typename Answer, typename Function, typename... Question>
    Answer ask(Function function, Question... question) const {
        Answer answer{};
        // NOLINTNEXTLINE(bugprone-sizeof-expression): some answers are handles
        return (*this)(function, question..., sizeof answer, static_cast<void*>(&answer), nullptr) == 0 ? answer
                                                                                                        : Answer{};
    }

    // Returns an answer of any length, which is empty if the function refuses.
    template <typename Function, typename... Question>
    std::string askBytes(Function function, Question... question) const {
        size_t size = 0;
        if ((*this)(function, question..., 0, nullptr, &size) != 0 || size == 0) return {};
        std::string answer(size, '\0');
        return (*this)(function, question..., size, answer.data(), nullptr) == 0 ? answer : std::string();
    }

    template <typename Function, typename... Question>
    std::string askText(Function function, Question... question) const {
        std::string bytes = askBytes(function, question...);
        return bytes.substr(0, bytes.find('\0'));
    }
};

}  // namespace warpgauge::opencl
